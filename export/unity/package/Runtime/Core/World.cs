using System;
using System.Collections.Generic;
using System.Linq;
using static Surefoot.Units;

namespace Surefoot
{
    // A level as one player meets it. It never changes.
    sealed class World
    {
        public readonly LevelFile File;
        // These are the body and the terrain before anything has been taken. A Stage has them afterwards.
        public readonly Body Body;
        public readonly Terrain Terrain;
        public readonly State Start;
        public readonly Zones Hazards, Targets, Items, Ladders, Goals;
        // Fields are the level's zones, and Platforms those of its platforms that move.
        public readonly Zones Fields, Platforms;
        // The adversaries, in the level's order.
        public readonly Zone[] Roamers;
        // Each shape's track, or null.
        public readonly Track[] Tracks;
        // The doors that each key opens. Both are shapes, and so are the power-ups.
        public readonly ILookup<int, int> DoorsOf;
        public readonly int[] PowerUps;
        // The index of the encounter that each console starts.
        public readonly Dictionary<int, int> Consoles = new Dictionary<int, int>();
        // In ticks. A time limit of 0 is none.
        public readonly long TimeLimit, Immunity;
        // The shapes that must be taken before the goal counts.
        public readonly int[] Required;
        // The positions that have not left the level by a deadly edge.
        public readonly Area Alive;
        // The level's width and height, or 0 for one that does not wrap.
        readonly Vec wrap;
        readonly long fatigueEvery;
        // The edges that are always there, and those that go when a key is taken.
        readonly List<Edge> fixedEdges;
        readonly Dictionary<int, List<Edge>> locked;
        // By the keys that are still to be taken.
        readonly Dictionary<string, Terrain> terrains = new Dictionary<string, Terrain>();

        // Throws a FormatException for a file that cannot be played.
        public World(LevelFile file)
        {
            file.Validate();
            File = file;
            Body = new Body(file.player);
            Level level = file.level;
            var size = new Vec(Fixed(level.width), Fixed(level.height));
            wrap = new Vec(level.edges.left == "wrap" ? size.X : 0, level.edges.top == "wrap" ? size.Y : 0);
            Alive = AliveIn(level.edges, size);
            TimeLimit = level.time_limit > 0 ? Math.Max(Body.Ticks(level.time_limit), 1) : 0;
            Immunity = Body.Ticks(level.health.immunity);
            fatigueEvery = Math.Max(Body.Ticks(level.fatigue.every), 1);
            Required = ShapesThat(s => s.required).ToArray();
            PowerUps = ShapesThat(s => s.kind == "item" && s.effect.Given).ToArray();
            Tracks = Array.ConvertAll(level.shapes, s => s.roams.Given ? new Track(s.roams, Body) : s.motion.Given ? new Track(s.motion, Body) : null);
            ILookup<string, int> doors = ShapesThat(s => s.kind == "door").ToLookup(i => level.shapes[i].key);
            DoorsOf = ShapesThat(s => s.kind == "item" || s.kind == "target")
                .SelectMany(key => doors[level.shapes[key].id].Select(door => new { key, door })).ToLookup(pair => pair.key, pair => pair.door);
            for (int i = 0; i < level.encounters.Length; i++) Consoles[Array.FindIndex(level.shapes, s => s.id == level.encounters[i].id)] = i;

            fixedEdges = Walls(level.edges, size);
            var zones = new List<Zone>();
            var goals = new List<Zone>();
            foreach (Vec offset in Copies())
            {
                for (int i = 0; i < level.shapes.Length; i++) AddShape(i, Outline.Anticlockwise(level.shapes[i].points, offset), fixedEdges, zones);
                goals.AddRange(level.goals.Select((goal, i) => new Zone(i, Array.ConvertAll(new Area(goal).Corners(), p => p.Moved(offset.X, offset.Y)))));
            }
            ILookup<string, Zone> byKind = zones.ToLookup(z => level.shapes[z.Shape].kind);
            Hazards = new Zones(byKind["hazard"].Where(z => z.Track?.Roams != true));
            Roamers = byKind["hazard"].Where(z => z.Track?.Roams == true).ToArray();
            Platforms = new Zones(zones.Where(z => level.shapes[z.Shape].Blocks && z.Track != null));
            Fields = new Zones(byKind["zone"]);
            Targets = new Zones(byKind["target"]);
            Items = new Zones(byKind["item"]);
            Ladders = new Zones(byKind["ladder"]);
            Goals = new Zones(goals);

            ILookup<int, Edge> doorEdges = byKind["door"].SelectMany(z => DoorEdges(z.Bounds).Select(edge => new { z.Shape, edge })).ToLookup(d => d.Shape, d => d.edge);
            locked = DoorsOf.ToDictionary(opened => opened.Key, opened => opened.SelectMany(door => doorEdges[door]).ToList());
            fixedEdges.AddRange(doorEdges.Select(door => door.Key).Except(DoorsOf.SelectMany(opened => opened)).SelectMany(door => doorEdges[door]));
            Terrain = TerrainFor(new bool[level.shapes.Length]);
            if (!TryPlace(Terrain, new Vec(level.start), out Start))
                throw new FormatException("the start is inside a wall or outside the level; move it to where the player fits");
        }

        // The terrain once some shapes have been taken. It is the same object for the same keys.
        public Terrain TerrainFor(bool[] taken)
        {
            int[] missing = locked.Keys.Where(key => !taken[key]).ToArray();
            string name = string.Join(" ", missing);
            if (!terrains.ContainsKey(name)) terrains[name] = new Terrain(fixedEdges.Concat(missing.SelectMany(key => locked[key])).ToList(), Body);
            return terrains[name];
        }

        // The steps of fatigue of a jump that was restored so many ticks ago.
        public long Tiredness(long age) => Math.Min(age / fatigueEvery, File.level.fatigue.steps);

        // Puts a body at rest at a point, standing if there is ground within a Seam. It fails where none fits.
        public bool TryPlace(Terrain terrain, Vec feet, out State s)
        {
            s = new State { X = feet.X, Y = feet.Y, Piece = State.Airborne, AirJumps = File.player.air_jumps };
            Slab slab = terrain.Slabs[terrain.SlabAt(s.X)];
            int i = slab.LayerAt(s.X, s.Y * Fine);
            if (i < 0 || !Alive.Holds(s.X, s.Y) || !Wrapping(feet).Is(new Vec())) return false;
            Layer layer = slab.Layers[i];
            bool onFloor = s.Y <= layer.Floor.Height(s.X) + Seam;
            s.Y = onFloor ? layer.Floor.Height(s.X) : Math.Min(s.Y, layer.Ceiling.Height(s.X));
            if (onFloor && layer.Piece != State.Airborne) Body.Land(ref s, layer.Piece);
            return true;
        }

        // The move that brings a position back into a level that wraps.
        public Vec Wrapping(Vec p) => new Vec(Back(p.X, wrap.X), Back(p.Y, wrap.Y));

        // Where a move ended before any wrapping. No tick covers half of a level that wraps.
        public Vec Unwrapped(Vec from, Vec to) => to.Moved(Back(to.X - from.X + wrap.X / 2, wrap.X), Back(to.Y - from.Y + wrap.Y / 2, wrap.Y));

        IEnumerable<int> ShapesThat(Func<Shape, bool> holds) => Enumerable.Range(0, File.level.shapes.Length).Where(i => holds(File.level.shapes[i]));

        // A door blocks as its bounding box, which may be a mere line or a point.
        List<Edge> DoorEdges(Area bounds) => Outline.Grow(bounds.Corners().Distinct().ToList(), Body.HalfWidth, Body.Height);

        static long Back(long v, long size) => v < 0 ? size : v >= size ? -size : 0;

        // The offsets at which a level that wraps is repeated.
        List<Vec> Copies()
        {
            var offsets = new List<Vec> { new Vec() };
            foreach (Vec step in new[] { new Vec(wrap.X, 0), new Vec(0, wrap.Y) }.Where(v => !v.Is(new Vec())))
                offsets.AddRange(offsets.SelectMany(o => new[] { o.Moved(-step.X, -step.Y), o.Moved(step.X, step.Y) }).ToArray());
            return offsets;
        }

        Area AliveIn(Edges sides, Vec size)
        {
            Area inside = Body.Touching(new Area(0, 0, size.X, size.Y));
            return new Area(
                sides.left == "death" ? inside.X0 : -2 * Far, sides.top == "wrap" ? -2 * Far : inside.Y0,
                sides.right == "death" ? inside.X1 : 2 * Far, sides.top == "death" ? inside.Y1 : 2 * Far);
        }

        List<Edge> Walls(Edges sides, Vec size)
        {
            // A wall starts under the bedrock, and a side wall never ends.
            var edges = new List<Edge>();
            Line deep = Line.Flat(-2 * Far);
            if (sides.left == "wall") edges.Add(new Edge(deep, -Far, Body.HalfWidth, 1));
            if (sides.right == "wall") edges.Add(new Edge(deep, size.X - Body.HalfWidth, Far, 1));
            if (sides.bottom == "wall") edges.AddRange(new[] { new Edge(deep, -Far, Far, 1), new Edge(Line.Flat(0), -Far, Far, -1) });
            if (sides.top == "wall") edges.Add(new Edge(Line.Flat(size.Y - Body.Height), -Far, Far, 1));
            return edges;
        }

        void AddShape(int index, List<Vec> points, List<Edge> edges, List<Zone> zones)
        {
            Area bounds = Area.Around(points);
            Shape shape = File.level.shapes[index];
            Track track = Tracks[index];
            // Platforms that move and hazards that roam are their bounding boxes.
            switch (track != null && (shape.Blocks || track.Roams) ? "box" : shape.kind)
            {
                case "solid":
                    edges.AddRange(Outline.Grow(points, Body.HalfWidth, Body.Height));
                    break;
                case "one_way":
                    // The walkable tops that it would have if it were solid and alone.
                    foreach (Slab slab in Slab.Cut(Outline.Grow(points, Body.HalfWidth, Body.Height)))
                        edges.AddRange(slab.Layers.Where(l => Terrain.Walkable(l.Floor, Body)).Select(l => new Edge(l.Floor, slab.X0, slab.X1 + 1, 0)));
                    break;
                case "hazard":
                    if (points.Count <= 4 && Outline.IsConvex(points)) zones.Add(new Zone(index, points.ToArray(), track));
                    else zones.AddRange(Outline.Trapezoids(points).Select(corners => new Zone(index, corners, track)));
                    break;
                case "ladder":
                    edges.Add(new Edge(Line.Flat(bounds.Y1), bounds.X0 - Body.HalfWidth, bounds.X1 + Body.HalfWidth, 0));
                    goto default;
                default:
                    zones.Add(new Zone(index, bounds.Corners(), track));
                    break;
            }
        }
    }
}
