# Shared by the project's scripts, which keep to what Windows PowerShell 5.1 accepts.

function Find-Python {
    $names = @('python', 'python3', 'py')
    if ($env:KSP_MCP_PYTHON) { $names = @($env:KSP_MCP_PYTHON) }
    $ErrorActionPreference = 'Continue'
    foreach ($name in $names) {
        foreach ($command in @(Get-Command $name -CommandType Application -ErrorAction SilentlyContinue)) {
            # Windows has a python.exe that only points to its store, so each is tried. None may read our input.
            '' | & $command.Path -c 'import sys; sys.exit(sys.version_info < (3, 10))' *> $null
            if ($LASTEXITCODE -eq 0) { return $command.Path }
        }
    }
}

# Returns Python's exit code. Python takes over this process's own streams, since PowerShell would recode them.
function Invoke-Python([string[]] $Words, [hashtable] $Variables = @{}) {
    $python = Find-Python
    if (-not $python) {
        [Console]::Error.WriteLine(
            'Python 3.10 or later was not found. The "python" that comes with Windows only opens the Microsoft ' +
            'Store. Install Python from python.org and open a new terminal, or set KSP_MCP_PYTHON to its path.')
        return 1
    }
    $start = New-Object System.Diagnostics.ProcessStartInfo
    $start.FileName = $python
    $start.UseShellExecute = $false
    $start.WorkingDirectory = (Get-Location -PSProvider FileSystem).ProviderPath
    # Backslashes are doubled before a quote, or the one that ends "C:\KSP\" would swallow it.
    $quoted = $Words | ForEach-Object { '"' + ($_ -replace '(\\*)"', '$1$1\"' -replace '(\\+)$', '$1$1') + '"' }
    $start.Arguments = $quoted -join ' '
    foreach ($name in $Variables.Keys) { $start.EnvironmentVariables[$name] = $Variables[$name] }
    $process = [System.Diagnostics.Process]::Start($start)
    $process.WaitForExit()
    return $process.ExitCode
}
