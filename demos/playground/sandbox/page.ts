// The frame's line to the page.
import type { Order, Report } from "../protocol.js";

let port: MessagePort | undefined;

export const report = (message: Report): void => port?.postMessage(message);

export function takeOrders(obey: (order: Order) => void): void {
  addEventListener("message", ({ source, ports }) => {
    if (source !== parent || port || !ports[0]) return;
    port = ports[0];
    port.onmessage = ({ data }) => obey(data);
  });
}
