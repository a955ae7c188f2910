// Uses Mono's own threads, and the signals that it relies on. Its exit handler prints the input.
using System;
using System.Threading;

class Probe
{
    static int passed;

    ~Probe()
    {
        passed++;
    }

    static void Main()
    {
        string line = Console.ReadLine();
        var thread = new Thread(() => new Probe());
        thread.Start();
        thread.Join();
        new Thread(() => Thread.Sleep(20)).Start();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        try
        {
            passed -= (line.Length > 0 ? null : line).Length;
        }
        catch (NullReferenceException)
        {
            passed++;
        }
        AppDomain.CurrentDomain.ProcessExit += (sender, _) => Console.WriteLine(passed == 2 ? line : "failed");
    }
}
