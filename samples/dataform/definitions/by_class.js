/* global publish, fares */
for (const name of fares.classes) {
  publish(`${name}_fares`, { type: "view", schema: "reports" }).query(
    (ctx) => `select sailed_on, sum(fare) as fare from ${ctx.ref("crossings")} where class = '${name}' group by sailed_on`,
  );
}
