FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 KARAS_HTTP=0.0.0.0:8080 KARAS_IMAGE=1

# The libraries have a layer of their own, which a change to Karas leaves in the cache.
WORKDIR /opt/karas
COPY requirements.txt ./
RUN pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY bot bot
COPY cogs cogs
RUN pip install --no-cache-dir --no-deps . \
    && useradd --uid 10001 --user-group --create-home karas \
    && install -d -o karas -g karas -m 700 /data

# The default database is karas.db in the working directory. Railway refuses an image that declares a volume, so there
# is none here, and with KARAS_IMAGE the bot creates no database unless one is mounted there.
USER 10001:10001
WORKDIR /data

EXPOSE 8080
HEALTHCHECK --start-period=2m --timeout=10s CMD ["karas", "health"]
# With no shell in between, SIGTERM reaches the bot. An ENTRYPOINT would be put in front of the Procfile's command.
CMD ["karas"]
