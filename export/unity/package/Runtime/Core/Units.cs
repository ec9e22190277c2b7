using System;
using System.Collections.Generic;

namespace Surefoot
{
    // The model is integer arithmetic, so that it agrees with Surefoot's own to the bit.
    // Positions are units, and speeds are units a tick.
    static class Units
    {
        public const long Pixel = 1 << 16;
        // The slope of 45 degrees. Heights along a slope are kept Fine times as large as units.
        public const long Fine = 1 << FineBits;
        public const int FineBits = 20;
        // The tallest step that does not stop the body.
        public const long Seam = Pixel / 32, FineSeam = Seam * Fine;
        // Beyond every coordinate, and small enough that no product overflows.
        public const long Far = (1L << 21) * Pixel;

        public static long Fixed(double pixels) => Round(pixels * Pixel);

        public static double Pixels(long units) => (double)units / Pixel;

        // Halves go away from zero.
        public static long Round(double value)
        {
            double whole = Math.Truncate(value);
            return (long)whole + (Math.Abs(value - whole) >= 0.5 ? Math.Sign(value) : 0);
        }

        public static long DivRound(long a, long b) => (a + Math.Sign(a) * (b / 2)) / b;

        public static long Clamp(long value, long low, long high) => Math.Min(Math.Max(value, low), high);

        public static long Sqrt(long n)
        {
            long root = (long)Math.Sqrt(n) + 1;
            while (root * root > n) root--;
            return root;
        }
    }

    struct Vec
    {
        public readonly long X, Y;

        public Vec(long x, long y)
        {
            X = x;
            Y = y;
        }

        public Vec(Point p) : this(Units.Fixed(p.x), Units.Fixed(p.y)) { }

        public bool Is(Vec other) => X == other.X && Y == other.Y;

        public Vec Moved(long dx, long dy) => new Vec(X + dx, Y + dy);

        public Vec Minus(Vec other) => new Vec(X - other.X, Y - other.Y);
    }

    // The points from (X0, Y0) to (X1, Y1), both included.
    struct Area
    {
        public long X0, Y0, X1, Y1;

        public Area(long x0, long y0, long x1, long y1)
        {
            X0 = x0;
            Y0 = y0;
            X1 = x1;
            Y1 = y1;
        }

        public Area(Box b) : this(Units.Fixed(b.x0), Units.Fixed(b.y0), Units.Fixed(b.x1), Units.Fixed(b.y1)) { }

        public static Area Around(IEnumerable<Vec> points)
        {
            var a = new Area(Units.Far, Units.Far, -Units.Far, -Units.Far);
            foreach (Vec p in points) a = new Area(Math.Min(a.X0, p.X), Math.Min(a.Y0, p.Y), Math.Max(a.X1, p.X), Math.Max(a.Y1, p.Y));
            return a;
        }

        public bool Holds(long x, long y) => X0 <= x && x <= X1 && Y0 <= y && y <= Y1;

        public Area Moved(Vec by) => new Area(X0 + by.X, Y0 + by.Y, X1 + by.X, Y1 + by.Y);

        public Vec[] Corners() => new[] { new Vec(X0, Y0), new Vec(X1, Y0), new Vec(X1, Y1), new Vec(X0, Y1) };
    }

    // Passes through the fine height Y at X.
    struct Line
    {
        public readonly long X, Y, Slope;

        public Line(long x, long y, long slope)
        {
            X = x;
            Y = y;
            Slope = slope;
        }

        public static Line Flat(long y) => new Line(0, y * Units.Fine, 0);

        public long At(long x) => Y + Slope * (x - X);

        public long Height(long x) => At(x) >> Units.FineBits;

        public bool Same(Line other, long x) => Slope == other.Slope && At(x) == other.At(x);
    }
}
