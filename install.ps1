<#
.SYNOPSIS
Installs or removes the plugin, and adds the server to an MCP client. This is `ksp-mcp install`.
.PARAMETER KspRoot
The folder that holds GameData. The default is KSP_ROOT, else the game in Steam's libraries.
.PARAMETER Client
Whose configuration to write: claude-desktop, claude-code, codex, cursor, gemini or vscode.
.PARAMETER Sim
Set up the simulator, which needs no game.
.PARAMETER Save
The simulator's world, which then lasts from one conversation to the next.
.PARAMETER Toolset
mission (the default) or all.
.PARAMETER Dashboard
Have the server serve mission control too.
#>
[CmdletBinding()]
param(
    [string] $KspRoot, [string[]] $Client, [switch] $Sim, [string] $Save, [string] $Toolset, [switch] $Dashboard,
    [switch] $Uninstall
)

$ErrorActionPreference = 'Stop'
. (Join-Path $PSScriptRoot 'scripts/Invoke-Python.ps1')

$words = @((Join-Path $PSScriptRoot 'server/launch.py'), 'install', '--text')
if ($KspRoot) { $words += @('--ksp-root', $KspRoot) }
if ($Client) { $words += @('--client', ($Client -join ',')) }
if ($Sim) { $words += '--sim' }
if ($Save) { $words += @('--save', $Save) }
if ($Toolset) { $words += @('--toolset', $Toolset) }
if ($Dashboard) { $words += '--dashboard' }
if ($Uninstall) { $words += '--uninstall' }
exit (Invoke-Python $words)
