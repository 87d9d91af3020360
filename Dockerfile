# docs/deployment.md says what a container needs before docent's sandbox can start in it.
FROM mambaorg/micromamba:2 AS build
USER root
COPY . /source
RUN /source/dev install /opt/docent

FROM debian:12-slim
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/ca-certificates.crt
COPY --from=build /opt/docent /opt/docent
RUN useradd --uid 10001 --home-dir /var/lib/docent --create-home docent && chmod 700 /var/lib/docent

USER 10001
WORKDIR /var/lib/docent
ENV PATH=/opt/docent/bin:$PATH \
    DOCENT_DATA_DIR=/var/lib/docent \
    DOCENT_LISTEN=0.0.0.0:3000
VOLUME /var/lib/docent
EXPOSE 3000
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s CMD ["/opt/docent/lib/docent/tools/bin/python", "-I", "-c", \
    "import http.client as h; c = h.HTTPConnection('127.0.0.1', 3000); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["docent"]
CMD ["serve"]
