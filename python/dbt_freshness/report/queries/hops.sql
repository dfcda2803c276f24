-- The hops along which each table got its age.
select fqn, parent_fqn, is_latest, wait_seconds, job_seconds, job_id, parent_job_id
from {{ view("hops") }}
where is_oldest_parent
