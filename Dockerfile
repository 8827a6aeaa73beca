# UNTESTED: this image has not been built. The same pip command has been run outside a container.
#
#   docker build -t sportello .
#   docker run --rm -v "$PWD:/bot" -u "$(id -u):$(id -g)" sportello train
#   docker run --rm -v "$PWD:/bot" -u "$(id -u):$(id -g)" -p 127.0.0.1:5005:5005 sportello

FROM python:3.13-slim AS build
ARG EXTRAS=postgres,mysql,rasa
WORKDIR /source
COPY pyproject.toml requirements.lock README.md LICENSE ./
COPY src src
RUN python -m venv /opt/sportello \
 && /opt/sportello/bin/pip install --no-cache-dir --constraint requirements.lock ".[$EXTRAS]"

FROM python:3.13-slim
COPY --from=build /opt/sportello /opt/sportello
RUN useradd --uid 1000 sportello && install -d -o sportello /bot
USER sportello
WORKDIR /bot
# The encoder is downloaded into the project, the one place that any user id can write to.
ENV PATH=/opt/sportello/bin:$PATH SPORTELLO_HOST=0.0.0.0 HF_HOME=/bot/.sportello/hub
EXPOSE 5005
# It follows SPORTELLO_PORT and SPORTELLO_SSL_CERTIFICATE, so set those and not their flags.
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import http.client as h, os, ssl; env = os.environ.get; at = '127.0.0.1', int(env('SPORTELLO_PORT') or 5005); c = h.HTTPSConnection(*at, context=ssl._create_unverified_context()) if env('SPORTELLO_SSL_CERTIFICATE') else h.HTTPConnection(*at); c.request('GET', '/ready'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["sportello"]
CMD ["run"]
