using System;
using System.Collections.Generic;
using System.IO;
using System.Json;

namespace Surefoot
{
    // Writes a world and every tick of a list of inputs as numbers, in the order that step_test.go does.
    static class Vectors
    {
        public static JsonValue Play(JsonValue job)
        {
            var world = new World(Program.Read(job["Path"]));
            var wills = new BinaryReader(new MemoryStream(Convert.FromBase64String(job.ContainsKey("Wills") ? (string)job["Wills"] : "")));
            using (var rows = new Rows(job))
            {
                var run = new Run(world);
                var described = new HashSet<Terrain>();
                foreach (byte held in Convert.FromBase64String(job["Inputs"]))
                {
                    if (described.Add(run.Stage.Terrain)) Describe(run.Stage.Terrain, rows);
                    for (int i = 0; i < run.Wills.Length; i++) run.Wills[i] = wills.ReadInt64();
                    Contact contact = run.Step((Buttons)held);
                    State s = run.State;
                    rows.Add(s.X, s.Y, s.VX, s.VY, s.Piece, s.Riding, s.Coyote, s.AirJumps, Rows.Bit(s.JumpHeld), Rows.Bit(s.Climbing), (int)contact, (int)run.Outcome);
                    rows.Add(s.FirstTimer, s.SecondTimer, run.Clock, run.Age, run.Wounds, run.Immune);
                    rows.Add(run.Foes);
                    for (int shape = 0; shape < run.Taken.Length; shape++)
                        if (run.Taken[shape]) rows.Add(shape);
                    rows.End();
                    if (run.Outcome != Outcome.Playing) run = new Run(world);
                }
            }
            return new JsonObject();
        }

        static void Describe(Terrain terrain, Rows rows)
        {
            foreach (Slab s in terrain.Slabs)
            {
                rows.Add(s.X0, s.X1);
                foreach (Layer l in s.Layers) rows.Add(l.Floor.At(s.X0), l.Floor.Slope, l.Ceiling.At(s.X0), l.Ceiling.Slope, l.Piece, Rows.Bit(l.OneWay));
                rows.End();
            }
            foreach (Piece p in terrain.Pieces)
            {
                rows.Add(p.X0, p.X1, p.Line.At(p.X0), p.Line.Slope, p.Left, p.Right);
                rows.End();
            }
        }
    }

    // Writes rows of numbers to a file beside a job's level, each after its length. Text would take most of the test's time.
    sealed class Rows : IDisposable
    {
        readonly BinaryWriter file;
        readonly List<long> row = new List<long>();

        public Rows(JsonValue job) { file = new BinaryWriter(File.Create((string)job["Path"] + ".rows")); }

        public static long Bit(bool value) => value ? 1 : 0;

        public void Add(params long[] numbers) => row.AddRange(numbers);

        public void End()
        {
            file.Write((long)row.Count);
            foreach (long number in row) file.Write(number);
            row.Clear();
        }

        public void Dispose() => file.Dispose();
    }
}
