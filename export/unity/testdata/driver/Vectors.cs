using System;
using System.Collections.Generic;
using System.Json;
using System.Linq;

namespace Surefoot
{
    // Prints a world and every tick of a list of inputs, in the form that step_test.go does.
    static class Vectors
    {
        public static JsonValue Play(JsonValue job)
        {
            var world = new World(Program.Read(job["Path"]));
            var lines = new List<string>();
            foreach (Slab s in world.Terrain.Slabs)
                lines.Add($"slab {s.X0} {s.X1}" + string.Concat(s.Layers.Select(l => $" [{l.Floor.At(s.X0)} {l.Floor.Slope} {l.Ceiling.At(s.X0)} {l.Ceiling.Slope} {l.Piece} {Bit(l.OneWay)}]")));
            foreach (Piece p in world.Terrain.Pieces) lines.Add($"piece {p.X0} {p.X1} {p.Line.At(p.X0)} {p.Line.Slope} {p.Left} {p.Right}");
            var run = new Run(world);
            foreach (byte held in Convert.FromBase64String(job["Inputs"]))
            {
                Contact contact = run.Step((Buttons)held);
                State s = run.State;
                lines.Add($"tick {s.X} {s.Y} {s.VX} {s.VY} {s.Piece} {s.Coyote} {s.AirJumps} {Bit(s.JumpHeld)} {Bit(s.Climbing)} {(int)contact} {(int)run.Outcome} [{string.Join(" ", run.Takings.OrderBy(i => i))}]");
                if (run.Outcome != Outcome.Playing) run = new Run(world);
            }
            return new JsonObject { ["Log"] = Program.Lines(lines) };
        }

        static int Bit(bool value) => value ? 1 : 0;
    }
}
