# One image for both roles: "maxgrad serve" (the default) and "maxgrad worker".
FROM python:3.11-slim

# Fonts and right-to-left layout, for class names on the contact sheet.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-cjk libfribidi0 \
    && rm -rf /var/lib/apt/lists/*

ARG EXTRAS=s3,postgres,dicom
COPY pyproject.toml README.md LICENSE /source/
COPY core /source/core
COPY service /source/service
COPY worker /source/worker
RUN pip install --no-cache-dir "/source[${EXTRAS}]" && rm -rf /source

RUN useradd --uid 10001 --create-home maxgrad \
    && install -d -o maxgrad -g maxgrad -m 700 /var/lib/maxgrad
USER 10001
WORKDIR /var/lib/maxgrad
# The weights go in the volume too, so that they are downloaded once.
ENV MAXGRAD_HOME=/var/lib/maxgrad HF_HOME=/var/lib/maxgrad/huggingface
VOLUME /var/lib/maxgrad

EXPOSE 8000
ENTRYPOINT ["maxgrad"]
CMD ["serve", "--host", "0.0.0.0"]
