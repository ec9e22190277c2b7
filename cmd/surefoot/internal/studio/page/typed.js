// Values as they are shown in a box, and as people type them.

/** @typedef {import("./fields.js").Field} Field */

/** What was typed cannot be read. */
export class Mistyped extends Error {
  /** @param {string} cause @param {string} hint */
  constructor(cause, hint) {
    super(cause);
    this.hint = hint;
  }
}

/** @param {Value} value @param {Field} field */
export function asText(value, field) {
  const parts = [value].flat().map((v) => typeof v === "number" ? Number(v.toFixed(Math.abs(v) < 10 ? 4 : 1)) : v);
  return parts.join(field.lines ? "\n" : ", ");
}

/** A comma that may be a decimal one: a digit comes straight after it, and neither number beside it has a point. */
const decimalComma = /(?<![.\d])\d*,\d+(?![.\d])/;

/** @param {string} text @param {Field} field */
function numberFrom(text, field) {
  if (text.includes(",")) throw new Mistyped(`"${text}" has a comma`, "write decimals with a point, as in 0.5, and thousands with no separator");
  if (text === "" || !Number.isFinite(Number(text))) throw new Mistyped(`"${text}" is not a number`, "type only the number, with no unit");
  if (field.positive && Number(text) <= 0) throw new Mistyped(`it must be more than 0, so ${text} was not taken`, "");
  return Number(text);
}

/** @param {string} text @param {Field} field */
function numbersFrom(text, field) {
  const ambiguous = text.match(decimalComma)?.[0];
  if (ambiguous) {
    const asOne = Number(ambiguous.replace(",", "."));
    const asTwo = ambiguous.split(",").map(Number).join(", ");
    throw new Mistyped(`the comma in "${ambiguous}" could be a decimal comma, or separate two numbers`, `write ${asOne} for one number, or ${asTwo} with a space for two`);
  }
  return text.split(/[,\s[\]]+/).filter(Boolean).map((part) => numberFrom(part, field));
}

/** Reads what was typed as a value of the kind that was there, or throws a {@link Mistyped}. @param {string} text @param {Value} like @param {Field} field @returns {Value} */
export function fromText(text, like, field) {
  if (field.lines) return text.split("\n").map((line) => line.trim()).filter(Boolean);
  if (typeof like === "string") return text;
  return Array.isArray(like) ? numbersFrom(text, field) : numberFrom(text.trim(), field);
}
