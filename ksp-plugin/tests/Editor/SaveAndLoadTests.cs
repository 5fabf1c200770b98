using System.IO;
using System.Text;
using KspMcp.Core.Crafts.Files;
using KspMcp.Core.Files;

namespace KspMcp.Tests.Editor;

public static class SaveAndLoadTests
{
    [Test("")]
    [Test("ship =\n")]
    public static void AFileWithNoNameIsSavedAsUntitled(string title)
    {
        using var pad = new Scratchpad();
        var rig = pad.NewRig();
        rig.LoadPath(pad.Write("a.craft", title + "PART\n{\npart = mk1pod.v2_1\n}\n"));
        Equal("Untitled Space Craft.craft", Path.GetFileName(rig.SaveCraft()));
    }

    [Test("a = b", "x = y\nsecond line")]
    [Test("入轨 1 号", "Ракета 🚀")]
    [Test("../../../escape", "")]
    [Test("C:\\Windows\\x", "")]
    [Test("CON", "")]
    [Test("..", "")]
    [Test("v1.2", "")]
    public static void ANameComesBackAsItWentInAndItsFileStaysInTheSave(string name, string description)
    {
        using var pad = new Scratchpad();
        var rig = pad.NewRig();
        var craft = Data.Parse(Files.Example("orbiter"));
        craft["name"] = name;
        craft["description"] = description;
        rig.ApplyCraft(craft.ToString());
        var built = rig.CraftJson();
        var folder = Path.GetDirectoryName(Path.GetFullPath(rig.SaveCraft()));
        Equal(Path.Combine(pad.Folder, "simulator", "Ships", "VAB"), folder);

        rig.Call("editor_new");
        rig.LoadName(name.ToLowerInvariant());
        Equal(built, rig.CraftJson());
        Equal(name, Data.Parse(built).Text("name"));
        Equal(description, Data.Parse(built).Text("description"));
    }

    [Test("CON", "_CON")]
    [Test("CON .a", "_CON .a")]
    [Test("nul  .tar.gz", "_nul  .tar.gz")]
    [Test("com¹", "_com¹")]
    [Test("CONOUT$", "_CONOUT$")]
    [Test("CON 2", "CON 2")]
    [Test("Console.a", "Console.a")]
    public static void ANameThatWindowsTakesForADeviceIsNotUsedForAFile(string name, string stem) =>
        Equal(stem, FileName.Stem(name));

    [Test("name", "a{b")]
    [Test("name", "a//b")]
    [Test("name", "a\nb")]
    [Test("description", "}")]
    public static void TextThatTheFormatCannotHoldIsRefused(string key, string text) =>
        Refused("unstorable_text", () => new Rig().Call("editor_new", new JsonObject { [key] = text }), key);

    [Test("editor_new")]
    [Test("editor_save")]
    public static void ANameOverTheLimitIsRefused(string tool)
    {
        var rig = Rig.Built(Files.Example("orbiter"));
        var arguments = new JsonObject { ["name"] = new string('a', 129) };
        Refused("invalid_argument", () => rig.Call(tool, arguments), "at most 128");
    }

    [Test]
    public static void SavingOverwritesOnlyWhenToldTo()
    {
        using var pad = new Scratchpad();
        var rig = pad.NewRig();
        rig.LoadPath(pad.Write("a.json", Files.Example("orbiter")));
        var path = rig.SaveCraft("{'name': 'Mine'}");
        var first = File.ReadAllText(path);

        rig.Edit("{'op': 'remove', 'part_id': 'chute'}");
        Refused("craft_exists", () => rig.SaveCraft("{'name': 'MINE'}"), "overwrite");
        Equal(first, File.ReadAllText(path));

        rig.SaveCraft("{'name': 'Mine', 'overwrite': true}");
        That(first != File.ReadAllText(path), "the file has changed");
        Equal(new[] { path }, Directory.GetFiles(Path.GetDirectoryName(path)));
    }

    [Test]
    public static void AnUnsavedCraftIsKeptWhenItIsReplaced()
    {
        using var pad = new Scratchpad();
        var rig = pad.NewRig();
        rig.ApplyCraft(Files.Example("orbiter"));
        var built = rig.CraftJson();
        var keptCopy = rig.Call("editor_new").Text("kept_copy");
        rig.LoadName(Path.GetFileName(keptCopy));
        Equal(built, rig.CraftJson());
        Equal(null, rig.Call("editor_new").Text("kept_copy"));
    }

    [Test(80)]
    [Test(128)]
    public static void ACraftWithALongNameIsKeptAndLoadsAgain(int letters)
    {
        using var pad = new Scratchpad();
        var rig = pad.NewRig();
        var name = new string('箭', letters);
        rig.ApplyCraft($"{{'name': '{name}', 'parts': [{{'id': 'pod', 'part': 'mk1pod.v2'}}]}}");
        var keptCopy = rig.Call("editor_new").Text("kept_copy");
        rig.LoadName(Path.GetFileName(keptCopy));
        Equal(name, rig.CurrentCraft().Name);

        rig.SaveCraft();
        rig.Call("editor_new");
        rig.LoadName(name);
        Equal(name, rig.CurrentCraft().Name);
    }

    [Test("craft")]
    [Test("json")]
    public static void AFileIsReadHoweverItWasSaved(string extension)
    {
        using var pad = new Scratchpad();
        var rig = pad.NewRig();
        string Analysis(string name, string contents, Encoding? encoding = null) =>
            rig.Call("editor_analyze", new JsonObject { ["path"] = pad.Write(name, contents, encoding) }).ToString();

        var json = Files.Example("orbiter").Replace("\"Orbiter\"", "\"入轨\"");
        var text = extension == "craft" ? CraftFileWriter.Write(Data.ToCraft(json)) : json;
        var withBlankLines = "\r\n" + text.Replace("\n", "\r\n\r\n");
        var clean = Analysis($"a.{extension}", text);
        Equal(clean, Analysis($"b.{extension.ToUpperInvariant()}", withBlankLines, Encoding.UTF8));
        Equal(clean, Analysis($"火箭.{extension}", text, Encoding.Unicode));
    }

    [Test("bad_craft_file", "a.craft", "")]
    [Test("bad_craft_file", "a.craft", "PART\n{\npart = fuelTank_1\n")]
    [Test("bad_craft_file", "a.craft", "PART\n{\npart = fuelTank_1\nlink = fuelTank_1\n}")]
    [Test("bad_craft_file", "a.craft", "PART\n{\npart = fuelTank_1\npos = 0,1e308,0\n}")]
    [Test("bad_craft_file", "a.json", "{\"parts\": [")]
    [Test("invalid_argument", "a.txt", "ship = A")]
    public static void AFailedLoadLeavesTheCraft(string code, string name, string text)
    {
        using var pad = new Scratchpad();
        var rig = Rig.Built(Files.Example("orbiter"));
        var before = rig.CraftJson();
        Refused(code, () => rig.LoadPath(pad.Write(name, text)));
        Refused("file_not_found", () => rig.LoadPath(Path.Combine(pad.Folder, "none.craft")));
        Equal(before, rig.CraftJson());
    }
}
