const hour = () => new Date(0).getHours();
process.env.TZ = "Asia/Tokyo";
console.log(hour(), Intl.DateTimeFormat().resolvedOptions().timeZone);
process.env.TZ = "America/New_York";
console.log(hour(), new Date(0).getTimezoneOffset(), new Date(1970, 0, 1).toISOString());
setTimeout(() => {
  process.env.TZ = "UTC";
  console.log(hour());
});
