// The echo workload on 100 connections at once.
process.argv[2] ??= 100;
require("./echo.cjs");
