// Calls the method that fits the signature. The `using` lines are inside the namespace, where they
// come before any class of the student's that has the same name as one of the library's.
namespace __Judge
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Globalization;
    using System.IO;
    using System.Reflection;
    using System.Text;
    using System.Threading;

    static class Harness
    {
        static StreamReader input;
        static StreamWriter output;

        /// <summary>The argument is `--find`, or else the size of the stack in KiB.</summary>
        static int Main(string[] args)
        {
            MethodInfo method = Find();
            if (method == null || args[0] == "--find") return method == null ? 1 : 0;
            input = new StreamReader(new FileStream("/dev/fd/3", FileMode.Open, FileAccess.Read, FileShare.ReadWrite));
            output = new StreamWriter(new FileStream("/dev/fd/4", FileMode.Open, FileAccess.Write, FileShare.ReadWrite));
            var thread = new Thread(() => Environment.Exit(Call(method)), int.Parse(args[0]) * 1024);
            thread.Start();
            thread.Join();
            return 1;
        }

        static int Call(MethodInfo method)
        {
            try
            {
                object[] arguments = Array.ConvertAll(method.GetParameters(), (ParameterInfo parameter) =>
                    parameter.Position < Signature.Parameters.Length ? Read(parameter.ParameterType) : Type.Missing);
                object receiver = method.IsStatic ? null : Activator.CreateInstance(method.ReflectedType, true);
                output.WriteLine("call");
                output.Flush();
                Write(method.Invoke(receiver, arguments), 0);
                output.WriteLine("end");
                output.Flush();
                return 0;
            }
            catch (Exception thrown)
            {
                Console.Error.WriteLine(thrown is TargetInvocationException ? thrown.InnerException : thrown);
                return 1;
            }
        }

        static MethodInfo Find()
        {
            const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static
                | BindingFlags.Instance | BindingFlags.DeclaredOnly;
            var fitting = new List<MethodInfo>();
            foreach (Type type in typeof(Harness).Assembly.GetTypes())
            {
                if (type.Namespace != typeof(Harness).Namespace) fitting.AddRange(Array.FindAll(type.GetMethods(Any), Fits));
            }
            var preferred = fitting.FindAll(method => method.DeclaringType.Name == "Solution");
            if (preferred.Count > 0) fitting = preferred;
            if (fitting.Count > 0 && fitting.TrueForAll(method => method.DeclaringType == fitting[0].DeclaringType))
            {
                return fitting[0];
            }
            Console.Error.WriteLine(fitting.Count == 0
                ? "judge_harness: no method `{0}` has parameters that can hold the signature's types"
                : "more than one class defines `{0}`; name the one to grade `Solution`", Signature.Name);
            return null;
        }

        static bool Fits(MethodInfo method)
        {
            if (method.Name != Signature.Name || method.IsAbstract || method.ReturnType == typeof(void)) return false;
            ParameterInfo[] declared = method.GetParameters();
            string[] wanted = Signature.Parameters;
            return declared.Length >= wanted.Length && Array.TrueForAll(declared, parameter =>
                parameter.Position < wanted.Length ? Holds(parameter.ParameterType, wanted[parameter.Position]) : parameter.IsOptional);
        }

        static bool Holds(Type type, string wanted)
        {
            Type element = ElementOf(type);
            if (element != null)
            {
                int rest = wanted.Length - 2 * (type.IsArray ? type.GetArrayRank() : 1);
                return rest > 0 && wanted[rest] == '[' && Holds(element, wanted.Substring(0, rest));
            }
            if (type == typeof(long)) return wanted == "long" || wanted == "int";
            return wanted == (type == typeof(int) ? "int" : type == typeof(double) ? "double"
                : type == typeof(bool) ? "bool" : type == typeof(string) ? "string" : null);
        }

        /// <summary>Of an array, a List, or an interface that a List has.</summary>
        static Type ElementOf(Type type)
        {
            if (type.IsArray) return type.GetElementType();
            Type[] arguments = type.GetGenericArguments();
            return arguments.Length == 1 && type.IsAssignableFrom(typeof(List<>).MakeGenericType(arguments)) ? arguments[0] : null;
        }

        static object Read(Type type)
        {
            string body = input.ReadLine().Substring(1);
            if (type == typeof(int)) return int.Parse(body, CultureInfo.InvariantCulture);
            if (type == typeof(long)) return long.Parse(body, CultureInfo.InvariantCulture);
            if (type == typeof(bool)) return body == "1";
            if (type == typeof(double))
            {
                return body == "-0.0" ? -0.0 : double.Parse(body.Replace("inf", "Infinity"), CultureInfo.InvariantCulture);
            }
            if (type == typeof(string))
            {
                var bytes = new byte[body.Length / 2];
                for (int i = 0; i < bytes.Length; i++) bytes[i] = Convert.ToByte(body.Substring(2 * i, 2), 16);
                return Encoding.UTF8.GetString(bytes);
            }
            Type element = ElementOf(type);
            int length = int.Parse(body);
            if (type.IsArray && type.GetArrayRank() > 1) return ReadRectangle(element, type.GetArrayRank(), length);
            Array items = Array.CreateInstance(element, length);
            for (int i = 0; i < length; i++) items.SetValue(Read(element), i);
            return type.IsArray ? items : Activator.CreateInstance(typeof(List<>).MakeGenericType(element), new object[] { items });
        }

        static Array ReadRectangle(Type element, int rank, int rows)
        {
            var lengths = new int[rank];
            var index = new int[rank];
            Array items = null;
            Action<int, int> fill = null;
            fill = (depth, length) =>
            {
                if (Array.TrueForAll(index, position => position == 0)) lengths[depth] = length;
                if (lengths[depth] != length) RefuseRaggedRows();
                for (; index[depth] < length; index[depth]++)
                {
                    if (depth + 1 < rank) fill(depth + 1, int.Parse(input.ReadLine().Substring(1)));
                    else (items = items ?? Array.CreateInstance(element, lengths)).SetValue(Read(element), index);
                }
                index[depth] = 0;
            };
            fill(0, rows);
            return items ?? Array.CreateInstance(element, lengths);
        }

        static void RefuseRaggedRows()
        {
            output.Write("unsupported C#: rows differ in length in this case, which an array such as int[,] cannot express; "
                + "declare a jagged one, such as int[][]");
            output.Flush();
            Environment.Exit(1);
        }

        static void Write(object value, int depth)
        {
            if (value is bool) output.WriteLine((bool)value ? "b1" : "b0");
            else if (value is string || value is char || value is StringBuilder) WriteText('s', value.ToString());
            else if (value is double || value is float || value is decimal)
            {
                output.WriteLine("d" + Convert.ToDouble(value).ToString("G17", CultureInfo.InvariantCulture));
            }
            else if (value != null && (value.GetType().IsPrimitive || value.GetType().Name == "BigInteger"))
            {
                output.WriteLine("l" + Convert.ToString(value, CultureInfo.InvariantCulture));
            }
            else if (value is IEnumerable && depth < 64)
            {
                var array = value as Array ?? Collect((IEnumerable)value);
                WriteRows(array, 0, array.GetEnumerator(), depth);
            }
            else WriteText('x', value == null ? "null" : value.ToString());
        }

        static Array Collect(IEnumerable items)
        {
            var list = new ArrayList();
            foreach (object item in items) list.Add(item);
            return list.ToArray();
        }

        static void WriteRows(Array array, int dimension, IEnumerator items, int depth)
        {
            output.WriteLine("a" + array.GetLength(dimension));
            for (int i = 0; i < array.GetLength(dimension); i++)
            {
                if (dimension + 1 < array.Rank) WriteRows(array, dimension + 1, items, depth);
                else if (items.MoveNext()) Write(items.Current, depth + 1);
            }
        }

        static void WriteText(char tag, string text)
        {
            output.WriteLine(tag + BitConverter.ToString(Encoding.UTF8.GetBytes(text)).Replace("-", ""));
        }
    }
}
