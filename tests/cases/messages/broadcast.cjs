const [sender, first, second] = [1, 2, 3].map(() => new BroadcastChannel("news"));
new BroadcastChannel("other").unref().onmessage = () => console.log("wrong channel");
sender.onmessage = () => console.log("heard itself");
for (const channel of [first, second]) {
  channel.onmessage = ({ data }) => {
    console.log(channel.name, data);
    data.push("changed");
    channel.close();
  };
}
sender.postMessage(["story"]);
sender.close();
try {
  sender.postMessage("again");
} catch (error) {
  console.log(error.name);
}
