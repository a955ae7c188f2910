using System;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

class Tell
{
    static int runs;

    ~Tell()
    {
        Console.WriteLine("finalised");
    }

    static int Depth(int left) => left == 0 ? 0 : Depth(left - 1) + 1;

    static object Do(string deed)
    {
        switch (deed)
        {
            case "hashes": return "red".GetHashCode();
            case "prototypes": return AppDomain.CurrentDomain.GetAssemblies().Length + " " + runs++;
            case "finalisers":
                var thread = new Thread(() => new Tell());
                thread.Start();
                thread.Join();
                GC.Collect();
                GC.WaitForPendingFinalizers();
                return "";
            case "hooks":
                AppDomain.CurrentDomain.ProcessExit += (sender, _) => Console.WriteLine("hook");
                return "";
            case "threads": return Task.Run(() => 7).Result;
            case "timers": return Task.Delay(5).Wait(15000);
            case "input": return Console.In.ReadToEnd();
            case "descriptors": return Directory.GetFiles(".").Length + " " + File.OpenWrite("left").Length;
            case "garbage": return Enumerable.Range(0, 300).Sum(size => new int[100000 + size].Length);
            case "recursion": return Depth(100000);
            default: return "";
        }
    }

    static int Main()
    {
        string deeds = Console.ReadLine();
        foreach (string deed in deeds.Split(' ')) Console.WriteLine(Do(deed));
        Console.WriteLine("done");
        if (deeds.EndsWith("throw")) throw new InvalidOperationException();
        return deeds.EndsWith("exit") ? 3 : 0;
    }
}
