FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/pubpoker UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /source
# Dependencies come first, so that a change to the code does not install them again.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home pubpoker && install -d -o pubpoker -m 700 /data
COPY --from=build /opt/pubpoker /opt/pubpoker
ENV PATH=/opt/pubpoker/bin:$PATH PUBPOKER_DATA_DIR=/data PYTHONUNBUFFERED=1
USER pubpoker
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["pubpoker", "serve", "--host", "0.0.0.0"]
