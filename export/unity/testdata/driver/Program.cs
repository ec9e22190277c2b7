using System;
using System.IO;
using System.Json;
using System.Linq;
using UnityEngine;

namespace Surefoot
{
    // Reads a list of jobs from each line, as JSON, and prints the list of their results for the Go tests to judge.
    static class Program
    {
        static void Main()
        {
            for (string line; (line = Console.ReadLine()) != null;)
                Console.WriteLine(new JsonArray(((JsonArray)JsonValue.Parse(line)).Select(Do)).ToString());
        }

        static JsonValue Do(JsonValue job)
        {
            if (job.ContainsKey("Direction")) return Marathon.Direct(job["Direction"]);
            if (job.ContainsKey("Serve")) return BoutVectors.Play(job);
            return job.ContainsKey("Inputs") ? Vectors.Play(job) : new Game(job).Play();
        }

        public static LevelFile Read(string path) => JsonUtility.FromJson<LevelFile>(File.ReadAllText(path));

        public static JsonArray Lines(System.Collections.Generic.IEnumerable<string> lines) => new JsonArray(lines.Select(line => (JsonValue)line));
    }
}
