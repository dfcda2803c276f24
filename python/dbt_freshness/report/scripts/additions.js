// Where a served page's own script attaches. Each entry is a function that returns elements.

const additions = {
  // Takes a row of freshness_current. Drawn under the table's history, each time its page opens.
  toTable: [],
  // Takes a row of freshness_incidents. Drawn at the end of its line, in every list of incidents.
  toIncident: [],
};
