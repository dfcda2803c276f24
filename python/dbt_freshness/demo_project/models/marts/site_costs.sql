-- Rebuilt on every run, and still as old as the vendor's last prices.
select usage.site, usage.day, usage.kwh * prices.price_per_kwh as cost
from {{ ref("site_usage") }} as usage
left join {{ source("raw", "vendor_prices") }} as prices on prices.day = usage.day
