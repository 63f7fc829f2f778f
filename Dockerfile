FROM python:3.11-slim
ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 KILLBIQUE_DATA_DIR=/data

WORKDIR /src
COPY requirements/base.txt requirements/
RUN pip install --require-hashes -r requirements/base.txt
COPY pyproject.toml README.md ./
COPY killbique_site killbique_site
COPY games games
RUN pip install --no-deps .

RUN useradd --system --uid 10001 killbique && install -d -o killbique -m 700 /data /backups
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --start-period=60s CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
CMD ["killbique", "serve", "--host", "0.0.0.0"]
