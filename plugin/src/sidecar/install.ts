/** One line that installs uv, which brings its own Python, and then the sidecar. */
export function installCommand(platform: string, source: string): string {
  if (platform === "win32") {
    const uv = 'powershell -ExecutionPolicy ByPass -c "irm https://astral.sh/uv/install.ps1 | iex"';
    return `${uv}; & "$HOME\\.local\\bin\\uv.exe" tool install --force '${source.replaceAll("'", "''")}'`;
  }
  const uv = "curl -LsSf https://astral.sh/uv/install.sh | sh";
  return `${uv} && ~/.local/bin/uv tool install --force '${source.replaceAll("'", "'\\''")}'`;
}

export function terminalName(platform: string): string {
  return platform === "win32" ? "PowerShell" : "a terminal";
}
