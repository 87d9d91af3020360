# docent behind Caddy, which gets a certificate for DOCENT_DOMAIN. See docs/deployment.md.
name: docent

services:
  docent:
    build: ..
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    read_only: true
    tmpfs: [/tmp]
    volumes: ["data:/var/lib/docent"]
    environment:
      DOCENT_PUBLIC_URL: https://${DOCENT_DOMAIN:?set DOCENT_DOMAIN to the public host name}
    cap_drop: [ALL]
    # The sandbox needs the last three, and no capability.
    security_opt:
      - no-new-privileges=true
      - seccomp=unconfined
      - apparmor=${DOCENT_APPARMOR:-unconfined}
      - systempaths=unconfined
    # A container cannot divide its cgroup, so this is what bounds all sandboxes together.
    mem_limit: ${DOCENT_MEMORY:-10g}
    pids_limit: 4096

  proxy:
    image: caddy:2.11
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    read_only: true
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    tmpfs: [/config]
    environment:
      DOCENT_DOMAIN: ${DOCENT_DOMAIN}
      DOCENT_UPSTREAM: docent:3000
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: [no-new-privileges=true]

volumes:
  data:
  certificates:
