// The steps that add up to a table's age, with the slowest marked.

function chain(table) {
  const { longest = [], rest = 0 } = report.steps[table.fqn] ?? {};
  if (!longest.length) return nothing(noAge(table) ?? "Its data is brand new.");
  const most = largest(longest.map(([, , seconds]) => seconds));
  const slowest = longest.length > 1 && longest.find(([, , seconds]) => seconds === most);

  function stepRow(row) {
    const [fqn, step, seconds] = row;
    const mark = row === slowest && element("span", { class: "status warn" }, "Slowest");
    return element(
      "div",
      { class: "hop" },
      element("span", null, tableLink(fqn), muted(`: ${report.step_words[step]} `), mark),
      element(
        "span",
        { class: "bar" },
        element("span", {
          class: step === "job" ? "job" : "wait",
          style: `width: ${(100 * seconds) / most}%`,
        }),
      ),
      element("span", { class: "number" }, duration(seconds)),
    );
  }

  return [
    longest.map(stepRow),
    rest > 0 &&
      nothing(`Shorter steps took ${duration(rest)} in all. dbt-freshness status lists them.`),
  ];
}
