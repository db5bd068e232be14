// What node:http publishes through node:diagnostics_channel.
import { channel } from "../diagnostics_channel/channel.ts";

export const clientRequestCreated = channel("http.client.request.created");
export const clientRequestStart = channel("http.client.request.start");
export const clientRequestError = channel("http.client.request.error");
export const clientResponseFinish = channel("http.client.response.finish");
export const serverRequestStart = channel("http.server.request.start");
export const serverResponseCreated = channel("http.server.response.created");
export const serverResponseFinish = channel("http.server.response.finish");
