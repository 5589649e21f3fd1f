const classes = ["deck", "cabin"];
const inUnits = (cents) => `round(${cents} / 100, 2)`;

module.exports = { classes, inUnits };
