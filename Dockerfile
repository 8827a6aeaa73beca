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
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:5005/ready')"]
ENTRYPOINT ["sportello"]
CMD ["run"]
