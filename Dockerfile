FROM python:3.11-slim AS build
RUN python -m venv /opt/parlour
COPY requirements.txt /source/
RUN /opt/parlour/bin/pip install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN /opt/parlour/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim
COPY --from=build /opt/parlour /opt/parlour
RUN useradd --uid 10001 parlour && install -d -o parlour -m 700 /data
ENV PATH=/opt/parlour/bin:$PATH GAMESITE_DATA_DIR=/data PYTHONUNBUFFERED=1
USER parlour
WORKDIR /data
EXPOSE 8000
ENTRYPOINT ["gamesite"]
CMD ["serve", "--host", "0.0.0.0"]
