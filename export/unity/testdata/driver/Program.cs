using System;
using System.IO;
using System.Json;
using System.Linq;
using UnityEngine;

namespace Surefoot
{
    // Reads a list of jobs as JSON, and prints the list of their results for the Go tests to judge.
    static class Program
    {
        static void Main()
        {
            var jobs = (JsonArray)JsonValue.Load(Console.In);
            Console.Write(new JsonArray(jobs.Select(job => job.ContainsKey("Inputs") ? Vectors.Play(job) : new Game(job).Play())).ToString());
        }

        public static LevelFile Read(string path) => JsonUtility.FromJson<LevelFile>(File.ReadAllText(path));

        public static JsonArray Lines(System.Collections.Generic.IEnumerable<string> lines) => new JsonArray(lines.Select(line => (JsonValue)line));
    }
}
