// The codecs load only when a URL needs them.
module.exports = loadUnit("web/url/platform");
