import { useEffect, useState } from "preact/hooks";
import type { Problem } from "../api.js";

export const TOKEN: string = new URLSearchParams(location.search).get("token") ?? "";

export const SERVER_GONE: Problem = {
  message: "The server has stopped.",
  nextStep: 'Run "goat-flow dashboard" again, and open the address that it prints.',
};

export type Answer<Data> = { data: Data; problem?: undefined } | { data?: undefined; problem: Problem };

export async function request<Data>(path: string, init: RequestInit = {}): Promise<Answer<Data>> {
  try {
    const headers = { Authorization: `Bearer ${encodeURIComponent(TOKEN)}` };
    const response = await fetch(`/api/${path}`, { ...init, headers });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    const body = await (isJson ? response.json() : response.text());
    return response.ok ? { data: body } : { problem: body };
  } catch {
    return { problem: SERVER_GONE };
  }
}

/** Asks again whenever `version` changes. The last answer stays up meanwhile, and also once the server is gone. */
export function useAnswer<Data>(path: string, version: number): Partial<Answer<Data>> {
  const [last, setLast] = useState<{ path: string; answer: Answer<Data> }>();
  useEffect(() => {
    const stopper = new AbortController();
    void request<Data>(path, { signal: stopper.signal }).then((answer) => {
      if (stopper.signal.aborted) return;
      setLast((old) => (answer.problem === SERVER_GONE && old?.path === path ? old : { path, answer }));
    });
    return () => stopper.abort();
  }, [path, version]);
  return last?.path === path ? last.answer : {};
}
