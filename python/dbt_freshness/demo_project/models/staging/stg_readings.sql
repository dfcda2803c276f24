select sensor_id, measured_at, ingested_at, kwh from {{ source("raw", "readings") }} where kwh >= 0
