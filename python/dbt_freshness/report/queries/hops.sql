-- The hops along which each table got its age.
select * from {{ view("hops") }} where is_oldest_parent
