using System.Globalization;
using System.Reflection;
using System.Threading.Tasks;

namespace KspMcp.Tests.Support;

/// <summary>Marks a static method as a test, once for each set of arguments.</summary>
[AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
public sealed class TestAttribute(params object[] arguments) : Attribute
{
    public object[] Arguments => arguments;
}

public sealed class SkipException(string why) : Exception(why);

/// <summary>
/// <c>KspMcp.Tests.exe REPOSITORY [FILTER [CULTURE]]</c>. A runner of our own, since the same binary must run on Mono
/// and .NET with no packages.
/// </summary>
internal static class Runner
{
    // Decimal commas and a dotless i: whatever leans on the culture fails in it.
    private const string UsualCulture = "tr-TR";

    private enum Outcome { Passed, Failed, Skipped }

    private static int Main(string[] arguments)
    {
        Files.Root = arguments.ElementAtOrDefault(0) ?? ".";
        var filter = arguments.ElementAtOrDefault(1) ?? "";
        var cases = AllCases().Where(test => test.Name.Contains(filter)).ToList();
        var culture = new CultureInfo(arguments.ElementAtOrDefault(2) ?? UsualCulture);
        CultureInfo.DefaultThreadCurrentCulture = culture;
        CultureInfo.CurrentCulture = culture;

        var outcomes = new Outcome[cases.Count];
        var options = new ParallelOptions { MaxDegreeOfParallelism = Environment.ProcessorCount };
        Parallel.For(0, cases.Count, options, i => outcomes[i] = Run(cases[i]));
        var passed = outcomes.Count(outcome => outcome == Outcome.Passed);
        var failed = outcomes.Count(outcome => outcome == Outcome.Failed);
        var skipped = outcomes.Count(outcome => outcome == Outcome.Skipped);
        Console.WriteLine(Invariant($"{passed} passed, {failed} failed, {skipped} skipped"));
        return failed > 0 || cases.Count == 0 ? 1 : 0;
    }

    private static IEnumerable<TestCase> AllCases() =>
        from type in typeof(Runner).Assembly.GetTypes()
        from method in type.GetMethods()
        let subject = type.FullName!.Replace("KspMcp.Tests.", "")
        from test in method.GetCustomAttributes<TestAttribute>().Take(MostCases(subject))
        select new TestCase($"{subject}.{method.Name}({string.Join(", ", test.Arguments)})", method, test.Arguments);

    /// <summary>
    /// Mono flies several times slower, and the stand-in's tests fly on it too. So only a long run flies these there,
    /// and one case of each shows what the runtime changes.
    /// </summary>
    private static int MostCases(string subject)
    {
        var isMono = Type.GetType("Mono.Runtime") is not null;
        if (!isMono || !subject.StartsWith("Guidance.", StringComparison.Ordinal)) return int.MaxValue;
        return Environment.GetEnvironmentVariable("KSP_MCP_TEST_LONG") is null ? 0 : 1;
    }

    private static Outcome Run(TestCase test)
    {
        try
        {
            test.Method.Invoke(null, test.Arguments);
            return Outcome.Passed;
        }
        catch (TargetInvocationException thrown) when (thrown.InnerException is SkipException skip)
        {
            Console.WriteLine($"skipped {test.Name}: {skip.Message}");
            return Outcome.Skipped;
        }
        catch (TargetInvocationException thrown)
        {
            Console.WriteLine($"FAILED {test.Name}\n{thrown.InnerException}\n");
            return Outcome.Failed;
        }
    }

    private sealed record TestCase(string Name, MethodInfo Method, object[] Arguments);
}
