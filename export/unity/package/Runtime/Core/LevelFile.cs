using System;
using System.Linq;

namespace Surefoot
{
    // These classes mirror the JSON, in the form that JsonUtility fills. It has no
    // null for an object, so a part that the file leaves out is one that is empty.

    [Serializable]
    sealed class LevelFile
    {
        const string Format = "surefoot/1";
        const int Model = 1;

        public string format = "";
        public Player player = new Player();
        public Level level = new Level();
        public Certificate certificate = new Certificate();

        // Refuses what the package does not know, since skipping it could make a proof false.
        public void Validate()
        {
            Known("format", format, Format);
            Known("slope_speed", player.slope_speed, "horizontal", "along", "godot");
            foreach (string edge in new[] { level.edges.left, level.edges.right, level.edges.top, level.edges.bottom })
                Known("edge", edge, "wall", "open", "death", "wrap");
            foreach (Shape shape in level.shapes)
            {
                Known("kind of shape", shape.kind, "solid", "one_way", "hazard", "ladder", "target", "item", "door", "zone");
                Require(shape.points.Length >= 2, $"the shape \"{shape.id}\" has fewer than 2 points");
            }
            Require(player.tick_rate > 0 && player.width > 0 && player.height > 0 && player.run_speed > 0, "the player's tick_rate, size and run_speed must be above 0");
            foreach (Shape shape in level.shapes.Where(s => s.motion.Given))
            {
                Motion m = shape.motion;
                bool ordered = m.path.Select((p, i) => i == 0 ? p.t == 0 : m.path[i - 1].t <= p.t && p.t <= m.period).All(holds => holds);
                Require(m.path.Length > 0 && ordered && m.phase >= 0 && m.period * player.tick_rate >= 1, $"the motion of \"{shape.id}\" makes no sense");
            }
            foreach (Encounter e in level.encounters)
            {
                Known("kind of encounter", e.kind, "rally", "duel", "skirmish");
                Require(e.Playable && level.shapes.Any(s => s.id == e.id && s.kind == "item"), $"the {e.kind} \"{e.id}\" has no console, or numbers that make no sense");
            }
            if (certificate.verdict == "") return;

            Known("model", certificate.model.ToString(), Model.ToString());
            var nodes = certificate.segments.ToLookup(s => s.from);
            foreach (Segment segment in certificate.segments)
            {
                Known("kind of segment", segment.kind, "move", "avoid", "attack", "encounter");
                Require(segment.to.All(to => nodes[to].Count() == 1 && nodes[to].First().rank < segment.rank), $"the segment from node {segment.from} leads to no later one");
            }
            foreach (Phase phase in certificate.segments.SelectMany(s => s.phases).Concat(certificate.trace))
            {
                Known("guard", phase.until, "x>=", "x<=", "y>=", "y<=", "vx>=", "vx<=", "ticks", "grounded", "rest", "goal", "clock", "distance>=", "distance<=");
                Require(phase.until != "clock" || phase.period > 0, "a clock guard has no period");
                Require(!phase.until.StartsWith("distance", StringComparison.Ordinal) || level.shapes.Any(s => s.id == phase.of && s.roams.Given), $"a guard watches \"{phase.of}\", which is no adversary");
                Require(phase.hold.All(ButtonsExtensions.Letters.Contains), $"the buttons \"{phase.hold}\" are not known");
            }
        }

        static void Known(string what, string value, params string[] choices) =>
            Require(choices.Contains(value), $"the {what} \"{value}\" is not known to this version of the package");

        static void Require(bool holds, string fault)
        {
            if (!holds) throw new FormatException(fault + "; run surefoot export unity again, which writes the level and the package together");
        }
    }

    [Serializable]
    sealed class Level
    {
        public string name = "";
        public double width = 0, height = 0, time_limit = 0;
        public int tile_size = 0;
        public Health health = new Health();
        public Fatigue fatigue = new Fatigue();
        public Point start = new Point();
        public Box[] goals = { };
        public Edges edges = new Edges();
        public Shape[] shapes = { };
        public Encounter[] encounters = { };
    }

    [Serializable]
    sealed class Edges
    {
        public string left = "wall", right = "wall", top = "open", bottom = "death";
    }

    [Serializable]
    sealed class Shape
    {
        public string id = "", kind = "", look = "", key = "";
        public bool harmful = false, required = false, restores = false, ceiling = false;
        public int damage = 0, heals = 0;
        public Effect effect = new Effect();
        public Motion motion = new Motion();
        public Roaming roams = new Roaming();
        public Point[] points = { };

        public bool Blocks => kind == "solid" || kind == "one_way" || kind == "door";
    }

    [Serializable]
    sealed class Point
    {
        public double x = 0, y = 0;
    }

    [Serializable]
    sealed class Box
    {
        public double x0 = 0, y0 = 0, x1 = 0, y1 = 0;
        // Only a segment's entry has a speed.
        public double vx = 0;

        public bool Given => x0 != 0 || y0 != 0 || x1 != 0 || y1 != 0;
    }

    [Serializable]
    sealed class Certificate
    {
        public string verdict = "";
        public int model = 0, slack = 0;
        public double margin = 0;
        public Assumptions assumptions = new Assumptions();
        public CameraFigures camera = new CameraFigures();
        public EndlessFigures endless = new EndlessFigures();
        public Segment[] segments = { };
        public Phase[] trace = { };
        public EncounterProof[] encounters = { };
    }

    [Serializable]
    sealed class Assumptions
    {
        public double floor_angle = 0;
    }

    [Serializable]
    sealed class Segment
    {
        public string kind = "", name = "";
        public int from = 0, rank = 0, ticks = 0;
        public int[] to = { };
        public Box approach = new Box(), entry = new Box(), window = new Box();
        public Phase[] phases = { };
    }

    [Serializable]
    sealed class Phase
    {
        public string hold = "", until = "", of = "";
        public double at = 0;
        public int period = 0, width = 0;
    }
}
