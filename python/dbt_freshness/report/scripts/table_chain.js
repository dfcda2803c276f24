// A table's upstream chain, with its slowest hop marked.

function chain(table) {
  const hops = hopsInto(table);
  if (!hops.length) return nothing("This table takes its age from no other table.");
  const secondsOf = (hop) => hop.wait_seconds + hop.job_seconds;
  const [slowest] = sorted(hops, secondsOf, true);

  function hopRow(hop) {
    const part = (name, seconds) =>
      element("span", { class: name, style: `width: ${(100 * seconds) / (secondsOf(slowest) || 1)}%` });
    const mark = hop === slowest && hops.length > 1 && element("span", { class: "status warn" }, "Slowest hop");
    return element(
      "div",
      { class: "hop" },
      element("span", null, tableLink(hop.parent_fqn), muted(" → "), tableLink(hop.fqn), " ", mark),
      element("span", { class: "bar" }, part("wait", hop.wait_seconds), part("job", hop.job_seconds)),
      muted(`waited ${duration(hop.wait_seconds)} · ran ${duration(hop.job_seconds)}`),
    );
  }

  return [hops.map(hopRow), legend({ wait: "Waiting for the job to start", job: "Running" })];
}

// From the source down. Each step goes to the build that was read, which may not be the latest.
function hopsInto(table) {
  const hops = [];
  let hop = table.hops.find((each) => each.is_latest);
  while (hop && !hops.includes(hop)) {
    hops.unshift(hop);
    const { parent_fqn: parentFqn, parent_job_id: jobId } = hop;
    hop = jobId != null && report.tablesByFqn.get(parentFqn)?.hops.find((each) => each.job_id === jobId);
  }
  return hops;
}
