// A plain file host, as on GitHub Pages: a folder under a sub-path, and no header but the media type.
// Like an old host, it has no type for WebAssembly.

import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";

import { root } from "./program";

export const dist = path.join(root, "dist");

const SUB_PATH = "/team/faultlens/";
const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** The folder of a site that is named for its build. */
export function buildOf(site: string): string {
  const build = readdirSync(site).find((name) => name.startsWith("build-"));
  if (!build) throw new Error(`${site} holds no build`);
  return build;
}

/** Each file of a site, by its path from there. */
export function filesOf(site: string): string[] {
  return readdirSync(site, { recursive: true, encoding: "utf8" }).filter((name) => statSync(path.join(site, name)).isFile()).sort();
}

export class Host {
  readonly requests: IncomingMessage[] = [];
  /** While this is false, every connection is cut. */
  isUp = true;
  /** More headers for each file. */
  headers: Record<string, string> = {};
  private readonly server: Server;

  private constructor(public folder: string) {
    this.server = createServer((request, response) => {
      if (!this.isUp) return void request.socket.destroy();
      this.requests.push(request);
      const { pathname } = new URL(request.url ?? "", "http://host");
      const file = path.join(this.folder, pathname.slice(SUB_PATH.length) || "index.html");
      if (!pathname.startsWith(SUB_PATH) || !existsSync(file)) return void response.writeHead(404).end();
      response.writeHead(200, { ...this.headers, "Content-Type": TYPES[path.extname(file)] ?? "application/octet-stream" }).end(readFileSync(file));
    });
  }

  static async start(folder = dist): Promise<Host> {
    const host = new Host(folder);
    await once(host.server.listen(0, "127.0.0.1"), "listening");
    return host;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${SUB_PATH}`;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }
}
