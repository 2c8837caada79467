// The order of the texts in a column. The files page_*.js are joined into the page's one script.
"use strict";
/* exported rankOf, compareRanks */

/** @type {Map<string, number>} Times are in ms and sizes in bytes, as for --where. */
const UNITS = new Map(Object.entries({
    "": 1, "%": 1, "k": 1e3, "K": 1e3, "M": 1e6, "G": 1e9, "million": 1e6, "billion": 1e9,
    "ns": 1e-6, "us": 1e-3, "\u00b5s": 1e-3, "ms": 1, "s": 1e3, "min": 6e4, "h": 3.6e6,
    "B": 1, "kB": 2 ** 10, "KB": 2 ** 10, "KiB": 2 ** 10, "MB": 2 ** 20, "MiB": 2 ** 20,
    "GB": 2 ** 30, "GiB": 2 ** 30, "TB": 2 ** 40,
}));

const collator = new Intl.Collator("en", {numeric: true});

/**
 * The number that a text stands for, or NaN. A factor counts as its change in percent, and an
 * interval as its lower end.
 * @param {string} text
 * @returns {number}
 */
function amountOf(text) {
    const ends = text.split(/ +\.\. +/);
    if (ends.length === 2) {
        const way = /x$/.test(ends[0]) ? ends[1].replace(/^[^ ]*/, "") : "";
        return Math.min(amountOf(ends[0] + way), amountOf(ends[1]));
    }
    // The marks of a pivot's cells are no part of their figures.
    const bare = text.replace(/[!^#?* ]+$/, "");
    const factor = /^(1\/)?([\d.e]+)\+?x(?: (faster|slower|lower|higher))?$/.exec(bare);
    if (factor) {
        const falls = factor[1] || factor[3] === "faster" || factor[3] === "lower";
        return 100 * (Number(factor[2]) ** (falls ? -1 : 1) - 1);
    }
    const figure = /^([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?) *(.*)$/.exec(bare);
    return figure ? Number(figure[1]) * (UNITS.get(figure[2]) || NaN) : NaN;
}

/**
 * The same rule as name_is_version_label(). Under such a key, 17.10 comes after 17.9.
 * @param {string} key
 * @returns {boolean}
 */
function holdsVersions(key) {
    return /version|release/.test(key) ||
        /^(pg|pgver|postgres|postgresql|ver|branch|tag|variant)$/i.test(key);
}

/**
 * What a text is sorted by. Versions such as 9.6.1 and 10beta1 go with their whole numbers.
 * @typedef {{text: string, amount: number, whole: number}} Rank
 * @param {string} text
 * @param {string} key The title of its column.
 * @returns {Rank}
 */
function rankOf(text, key) {
    const amount = holdsVersions(key) && /^\d+(\.\d+)+$/.test(text) ? NaN : amountOf(text);
    const whole = isNaN(amount) && /^\d/.test(text) ? parseInt(text, 10) : Math.floor(amount);
    return {text, amount, whole};
}

/**
 * Numbers come before words. Equal amounts, such as 1GB and 1024MB, are equal.
 * @param {Rank} a
 * @param {Rank} b
 * @returns {number}
 */
function compareRanks(a, b) {
    if (!isNaN(a.amount) && !isNaN(b.amount))
        return a.amount - b.amount;
    return Number(isNaN(a.whole)) - Number(isNaN(b.whole)) || a.whole - b.whole ||
        Number(isNaN(a.amount)) - Number(isNaN(b.amount)) || collator.compare(a.text, b.text);
}
