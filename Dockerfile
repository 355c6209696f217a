# For grading on macOS or Windows: see docs/isolation.md. This image has not been built or tried.
FROM node:24-trixie-slim

RUN apt-get update \
  && apt-get install --yes --no-install-recommends g++ default-jdk-headless python3 python3-ipython pypy3 rustc golang-go git \
  && rm -rf /var/lib/apt/lists/*

COPY . /opt/verdict
RUN cd /opt/verdict \
  && if [ -f tsconfig.json ]; then npm ci && npm run build; else npm install --omit=dev --ignore-scripts; fi \
  && mkdir -m 1777 /cache

ENV VERDICT_CACHE_DIR=/cache
WORKDIR /course
ENTRYPOINT ["node", "/opt/verdict/dist/cli/main.js"]
