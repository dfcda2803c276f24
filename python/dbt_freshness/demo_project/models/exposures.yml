exposures:
  - name: energy_dashboard
    type: dashboard
    owner:
      name: facilities
    depends_on:
      - ref('site_usage')
      - ref('site_costs')

  - name: repairs_review
    type: analysis
    owner:
      name: facilities
    depends_on:
      - ref('site_repairs')
