# Adds Valkey and runners to compose.yml, whose server then runs no pull request's code. See docs/runners.md.
services:
  docent:
    networks: [default, queue]
    environment:
      DOCENT_QUEUE_URL: &queue redis://:${DOCENT_QUEUE_PASSWORD:?set DOCENT_QUEUE_PASSWORD to a long random word}@valkey
      DOCENT_CHECK_WORKERS: 0

  valkey:
    image: valkey/valkey:9
    restart: unless-stopped
    user: valkey
    # The database is the truth, and tokens are better not written down.
    command: [valkey-server, --save, "", --requirepass, "${DOCENT_QUEUE_PASSWORD}"]
    networks: [queue]
    read_only: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges=true]

  runner:
    build: ..
    command: [runner]
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    healthcheck: {disable: true}
    networks: [queue]
    read_only: true
    tmpfs: [/tmp]
    volumes: ["runner:/var/lib/docent"]
    environment:
      DOCENT_QUEUE_URL: *queue
    cap_drop: [ALL]
    security_opt:
      - no-new-privileges=true
      - seccomp=unconfined
      - apparmor=${DOCENT_APPARMOR:-unconfined}
      - systempaths=unconfined
    mem_limit: ${DOCENT_MEMORY:-10g}
    pids_limit: 4096

networks:
  queue:

volumes:
  runner:
