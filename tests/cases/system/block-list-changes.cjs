// Rules are listed by kind, and can be given as CIDR blocks and taken away again.
const { BlockList } = require("node:net");

const list = new BlockList();
list.addRange("::1", "::5", "ipv6");
list.addAddresses(["192.0.2.1", "192.0.2.1"]);
list.addCIDRs(["10.0.0.0/8", "fd00::/64"]);
console.log(list.rules, list.size, list.check("10.9.9.9"));

list.removeSubnet("10.0.0.0", 8);
list.removeCIDR("fd00::/64");
list.removeAddress("192.0.2.1");
console.log(list.rules, list.check("10.9.9.9"));
list.removeRange("::1", "::5", "ipv6");
list.addAddress("192.0.2.1");
console.log(list.rules);
list.clear();

for (const cidr of ["10.0.0.0", "10.0.0.0/x", "10.0.0.0/33"]) {
  try {
    list.addCIDRs(["192.0.2.0/24", cidr]);
  } catch (error) {
    console.log(error.code, error.message);
  }
}
