exports.status = () => "real";
