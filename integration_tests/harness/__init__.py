"""Real dbt projects on real, throwaway warehouses."""
