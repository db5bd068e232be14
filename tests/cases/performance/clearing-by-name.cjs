// Clearing one name leaves the others, and entries that start together are listed marks first.
const brief = (entries) => entries.map(({ entryType, name }) => `${entryType} ${name}`).join();

performance.measure("a", { start: 1, end: 2 });
for (const name of ["a", "b", "a", "c"]) performance.mark(name, { startTime: 1 });
console.log(brief(performance.getEntries()));
console.log(brief(performance.getEntriesByName("a")));
performance.getEntriesByName("b", "mark").pop();
performance.clearMarks("a");
performance.clearMarks("absent");
console.log(brief(performance.getEntries()), "|", brief(performance.getEntriesByName("b", "mark")));
performance.clearMarks();
console.log(brief(performance.getEntries()), performance.getEntriesByName("b").length);
