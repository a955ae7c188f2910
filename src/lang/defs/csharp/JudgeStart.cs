// Starts an assembly, given its path and its arguments.
namespace __Judge
{
    using System;
    using System.IO;
    using System.Runtime.InteropServices;

    static class Start
    {
        [DllImport("__Internal")]
        static extern int mkdir(string path, int mode);

        static int Main(string[] args)
        {
            var arguments = new string[args.Length - 1];
            Array.Copy(args, 1, arguments, 0, arguments.Length);
            Rehearse();
            // The judge may stop Mono here, and go on in a copy of it for each case.
            mkdir("/dev/null/judge-snapshot", 0);
            return AppDomain.CurrentDomain.ExecuteAssembly(args[0], arguments);
        }

        /// <summary>Loads what most programs use, which takes longer than a small case does.</summary>
        static void Rehearse()
        {
            Console.Out.Flush();
            var stream = new MemoryStream();
            new StreamWriter(stream) { AutoFlush = true }.WriteLine(1);
            stream.Position = 0;
            int.Parse(new StreamReader(stream).ReadLine().Split(' ')[0]);
        }
    }
}
