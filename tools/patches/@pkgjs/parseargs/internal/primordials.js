// The package is an extract of Node. It shares the inspector's primordials, and so loads no copy of its own.
module.exports = loadUnit("node/util/named-primordials").primordials;
