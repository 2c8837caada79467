// The filter: conditions as --where takes them, and plain words.
/* exported parseFilter, filterRows */

/**
 * @typedef {{key: string, sign: string, value: string}} Condition
 * @typedef {{conditions: Condition[], words: RegExp[]}} Filter
 */

/**
 * Splits at spaces outside quotes, as a shell would. The last quote may still be open.
 * @param {string} text
 * @returns {string[]}
 */
function splitTerms(text) {
    const terms = text.match(/(?:[^\s"']|"[^"]*"?|'[^']*'?)+/g) || [];
    return terms.map((term) => term.replace(/"([^"]*)"?|'([^']*)'?/g, "$1$2"));
}

/**
 * A word matches at the start of a word, so that "changed" is not found in "unchanged", and not
 * after "no-", so that "regression" is not found in "no-regression".
 * @param {string} word
 * @returns {RegExp}
 */
function wordPattern(word) {
    const start = /^\p{L}/u.test(word) ? "(?<!\\p{L}|\\bno-)" : "";
    return new RegExp(start + word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"), "iu");
}

/**
 * @param {string} text
 * @returns {Filter}
 */
function parseFilter(text) {
    /** @type {Filter} */
    const filter = {conditions: [], words: []};
    for (const term of splitTerms(text).map((one) => one.replace(/^--where(=|$)/, ""))) {
        const [, key, sign, value] = /^([^<=>]+)(=|[<>]=?)(.*)$/s.exec(term) || [];
        if (!key && term)
            filter.words.push(wordPattern(term));
        // A condition without a value is still being typed.
        if (!value)
            continue;
        for (const one of key === "verdict" && sign === "=" ? value.split(",") : [value])
            filter.conditions.push({key, sign, value: one});
    }
    return filter;
}

/**
 * @param {Condition} condition
 * @param {string} actual
 * @returns {boolean}
 */
function holds({key, sign, value}, actual) {
    if (!actual)
        return false;
    if (sign === "=")
        return actual === value || actual.replace(/ \([\d,+]+\)$/, "") === value;
    const order = compareRanks(rankOf(actual, key), rankOf(value, key));
    return order === 0 ? sign.endsWith("=") : order < 0 === sign.startsWith("<");
}

/**
 * Values for one key are alternatives; everything else must hold together. A table that has no
 * labels, such as a list of runs, is not bound by a condition on a column that it lacks.
 * @param {Filter} filter
 * @param {Sheet} sheet
 * @returns {Row[]}
 */
function filterRows(filter, sheet) {
    const conditions = filter.conditions.filter(({key}) => sheet.hasLabels || sheet.keys.includes(key));
    const choices = conditions.map((one) => one.sign === "="
        ? conditions.filter((other) => other.sign === "=" && other.key === one.key)
        : [one]);
    return sheet.rows.filter((row) =>
        choices.every((choice) => choice.some((one) => holds(one, valueIn(sheet, row, one.key)))) &&
        filter.words.every((word) =>
            [...row.texts, ...row.labels.values()].some((text) => word.test(text))));
}
