/** @jsx h */
export function h(tag: string, _props: object | null, ...children: (string | string[])[]): string {
  return `<${tag}>${children.flat().join("")}</${tag}>`;
}

const items = ["tick", "tock"].map((text) => <li key={text}>{text}</li>);
console.log(<ul>{items}</ul>);
