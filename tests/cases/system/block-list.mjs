import { once } from "node:events";
import net from "node:net";

const list = new net.BlockList();
list.addAddress("123.1.2.3");
list.addRange("10.0.0.1", "10.0.0.10");
list.addSubnet("8592:757c:efae:4e45::", 64, "ipv6");
console.log(list.rules.toSorted());
console.log(["123.1.2.3", "10.0.0.10", "10.0.0.11", "nonsense"].map((address) => list.check(address)));
console.log(["::ffff:7b01:203", "8592:757c:efae:4e45::f", "::1"].map((address) => list.check(address, "ipv6")));
const copy = new net.BlockList();
copy.fromJSON(JSON.stringify(list));
console.log(copy.check("10.0.0.5"), net.SocketAddress.parse("[0:0::ffff:102:304]:81"), net.SocketAddress.parse("no"));

const blockList = new net.BlockList();
blockList.addAddress("127.0.0.1");
const server = net.createServer({ blockList }, () => console.log("accepted")).listen(0, "127.0.0.1");
await once(server, "listening");
const place = { port: server.address().port, host: "127.0.0.1" };
console.log((await once(net.connect({ ...place, blockList }), "error"))[0].message);
await once(net.connect(place).resume(), "close");
server.close();
