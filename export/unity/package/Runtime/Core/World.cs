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
        public readonly Body Body;
        public readonly Terrain Terrain;
        public readonly State Start;
        public readonly Zones Hazards, Targets, Items, Ladders, Goals;
        // The shapes that must be taken before the goal counts.
        public readonly int[] Required;
        // The positions that have not left the level by a deadly edge.
        public readonly Area Alive;
        // The level's width and height, or 0 for one that does not wrap.
        readonly Vec wrap;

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
            Required = Enumerable.Range(0, level.shapes.Length).Where(i => level.shapes[i].required).ToArray();

            List<Edge> edges = Walls(level.edges, size);
            var zones = new List<Zone>();
            var goals = new List<Zone>();
            foreach (Vec offset in Copies())
            {
                for (int i = 0; i < level.shapes.Length; i++) AddShape(i, Outline.Anticlockwise(level.shapes[i].points, offset), edges, zones);
                goals.AddRange(level.goals.Select((goal, i) => new Zone(i, Array.ConvertAll(new Area(goal).Corners(), p => p.Moved(offset.X, offset.Y)))));
            }
            ILookup<string, Zone> byKind = zones.ToLookup(z => level.shapes[z.Shape].kind);
            Hazards = new Zones(byKind["hazard"]);
            Targets = new Zones(byKind["target"]);
            Items = new Zones(byKind["item"]);
            Ladders = new Zones(byKind["ladder"]);
            Goals = new Zones(goals);
            Terrain = new Terrain(edges, Body);
            if (!TryPlace(new Vec(level.start), out Start))
                throw new FormatException("the start is inside a wall or outside the level; move it to where the player fits");
        }

        // Puts a body at rest at a point, standing if there is ground within a Seam. It fails where none fits.
        public bool TryPlace(Vec feet, out State s)
        {
            s = new State { X = feet.X, Y = feet.Y, Piece = State.Airborne, AirJumps = File.player.air_jumps };
            Slab slab = Terrain.Slabs[Terrain.SlabAt(s.X)];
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
            switch (File.level.shapes[index].kind)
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
                    if (points.Count <= 4 && Outline.IsConvex(points)) zones.Add(new Zone(index, points.ToArray()));
                    else zones.AddRange(Outline.Trapezoids(points).Select(corners => new Zone(index, corners)));
                    break;
                case "ladder":
                    edges.Add(new Edge(Line.Flat(bounds.Y1), bounds.X0 - Body.HalfWidth, bounds.X1 + Body.HalfWidth, 0));
                    goto default;
                default:
                    zones.Add(new Zone(index, bounds.Corners()));
                    break;
            }
        }
    }
}
