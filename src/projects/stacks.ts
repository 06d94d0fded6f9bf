import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

// File names that give a stack away. One that opens with a dot is also an extension.
const MANIFESTS = {
  node: ["package.json"],
  typescript: ["tsconfig.json", "tsconfig.base.json"],
  deno: ["deno.json", "deno.jsonc"],
  bun: ["bun.lock", "bun.lockb", "bunfig.toml"],
  pnpm: ["pnpm-lock.yaml", "pnpm-workspace.yaml"],
  yarn: ["yarn.lock"],
  python: ["pyproject.toml", "setup.py", "setup.cfg", "requirements.txt", "Pipfile"],
  uv: ["uv.lock"],
  poetry: ["poetry.lock"],
  django: ["manage.py"],
  go: ["go.mod", "go.work"],
  rust: ["Cargo.toml"],
  ruby: ["Gemfile", ".gemspec"],
  php: ["composer.json"],
  java: ["pom.xml", "build.gradle", "build.gradle.kts"],
  kotlin: ["build.gradle.kts", "settings.gradle.kts"],
  scala: ["build.sbt"],
  dotnet: [".csproj", ".fsproj", ".sln", ".slnx"],
  swift: ["Package.swift", ".xcodeproj"],
  dart: ["pubspec.yaml"],
  elixir: ["mix.exs"],
  haskell: ["stack.yaml", ".cabal"],
  cpp: ["CMakeLists.txt", "meson.build"],
  zig: ["build.zig"],
  nix: ["flake.nix", "default.nix", "shell.nix"],
  docker: ["Dockerfile", "compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml"],
  terraform: [".tf"],
};

// Stacks that show only as a dependency in package.json.
const DEPENDENCIES = {
  typescript: "typescript",
  react: "react",
  "react-native": "react-native",
  nextjs: "next",
  vue: "vue",
  svelte: "svelte",
  angular: "@angular/core",
  electron: "electron",
  tailwind: "tailwindcss",
};

export const STACKS = [...new Set([...Object.keys(MANIFESTS), ...Object.keys(DEPENDENCIES)])].sort();

const WORKSPACE_FOLDERS = ["apps", "packages"];
const FOREIGN_FOLDERS = ["node_modules", "vendor", "third_party"];
// A session can start in a home folder, and the hook must stay quick there.
const MAX_SUBFOLDERS = 200;

/** The stacks whose manifests lie in the folder, its immediate subfolders, `apps/*` or `packages/*`. */
export function detectStacks(topFolder: string): string[] {
  const parents = [topFolder, ...WORKSPACE_FOLDERS.map((name) => join(topFolder, name))];
  return [...new Set([topFolder, ...parents.flatMap(subfolders)].flatMap(stacksIn))].sort();
}

function subfolders(folder: string): string[] {
  return entriesOf(folder)
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith(".") && !FOREIGN_FOLDERS.includes(entry.name))
    .slice(0, MAX_SUBFOLDERS)
    .map(({ name }) => join(folder, name));
}

function stacksIn(folder: string): string[] {
  const names = new Set(entriesOf(folder).flatMap(({ name }) => [name, name.slice(name.lastIndexOf("."))]));
  const dependencies = names.has("package.json") ? dependenciesOf(join(folder, "package.json")) : {};
  return [
    ...Object.entries(MANIFESTS).filter(([, manifests]) => manifests.some((name) => names.has(name))),
    ...Object.entries(DEPENDENCIES).filter(([, name]) => name in dependencies),
  ].map(([stack]) => stack);
}

function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function dependenciesOf(manifest: string): Record<string, unknown> {
  try {
    const { dependencies, devDependencies } = JSON.parse(new TextDecoder().decode(readFileSync(manifest)));
    return { ...dependencies, ...devDependencies };
  } catch {
    // A half-edited manifest still marks a Node project.
    return {};
  }
}
