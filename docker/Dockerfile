# From the checkout: docker build -f docker/Dockerfile -t kgbuild .
FROM python:3.12-slim AS build
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY kgbuild kgbuild
COPY cypher cypher
COPY schemas schemas
COPY loaders loaders
RUN python -m venv /opt/kgbuild && /opt/kgbuild/bin/pip install --no-cache-dir .

FROM python:3.12-slim
RUN useradd --uid 1000 --create-home kgbuild && install -d -o kgbuild /data
COPY --from=build /opt/kgbuild /opt/kgbuild
ENV PATH=/opt/kgbuild/bin:$PATH
USER kgbuild
WORKDIR /data
ENTRYPOINT ["kgbuild"]
CMD ["--help"]
