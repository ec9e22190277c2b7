using System;
using System.Collections.Generic;
using static System.FormattableString;
using static Surefoot.Units;

namespace Surefoot
{
    // Plays the model beside a real body, and says when and why the two part.
    //
    // On the ground the model is put back where the body is, since guards make up for
    // such errors. In the air it is not, so a flight's error adds up as it does for the proof.
    sealed class Watcher
    {
        // Box2D launches a dynamic body from the crest of any steeper slope.
        const double SteepestForDynamicBody = 15;
        const long Rounding = Pixel / 128;

        readonly World world;
        readonly Run real, model;
        readonly long tolerance;
        Sighting last;
        // The first sign of trouble since the two were last together. It is the cause if they then part.
        string suspect;
        // The model says nothing of a body that a moving solid has pushed, or that rounding has let hold a ladder a tick apart, until it next stands.
        bool unmodelled;
        readonly List<Zone> near = new List<Zone>();

        // The run must be at its start or the body on the ground, since a flight has state that cannot be seen.
        public Watcher(Run real, Sighting body, Buttons held)
        {
            this.real = real;
            world = real.World;
            model = new Run(world);
            model.Adopt(real);
            model.State = real.State;
            model.State.JumpHeld = held.Any(Buttons.Jump);
            // A trace has no margin, but an engine's floats still round.
            tolerance = Math.Max(Fixed(world.File.certificate.margin), Pixel / 8);
            last = body;
            if (body.Grounded) Rejoin(body);
        }

        // Returns the first of the certificate's assumptions that a setup breaks, or null. Sizes are in pixels.
        public static string CheckSetup(LevelFile file, double tickSeconds, double width, double height, bool dynamic, double friction)
        {
            Player p = file.player;
            double steepest = file.certificate.assumptions.floor_angle, allowed = Math.Max(file.certificate.margin, 0.125);
            if (Math.Abs(tickSeconds * p.tick_rate - 1) > 0.001)
                return Invariant($"tick_rate: the game runs {1 / tickSeconds:0.#} ticks a second, and the proof is for {p.tick_rate}; set Fixed Timestep to {1.0 / p.tick_rate:0.######}");
            if (Math.Abs(width - p.width) > allowed || Math.Abs(height - p.height) > allowed)
                return Invariant($"size: the body is {width:0.#} by {height:0.#} px, and the proof is for {p.width:0.#} by {p.height:0.#}");
            if (dynamic && friction > 0)
                return Invariant($"friction: the body has {friction:0.##}, which slows it and holds it to walls; give it a material with none");
            if (dynamic && steepest > SteepestForDynamicBody)
                return Invariant($"slope: a dynamic body flies off the crests of slopes over {SteepestForDynamicBody} degrees, and the route has {steepest:0.#}; use a kinematic one");
            return null;
        }

        // Takes the buttons of a tick and the body after it. Returns the departure with its cause, or null.
        public string Check(Buttons held, Sighting body)
        {
            if (model.Outcome != Outcome.Playing) return null;
            State before = model.State;
            bool afterBounce = model.Bounced;
            Body acting = model.Acting;
            real.Wills.CopyTo(model.Wills, 0);
            Contact contact = model.Step(held);
            // Rounding may have the two take a power-up or a key a tick apart.
            model.Adopt(real);
            State after = model.State;
            var step = new Vec(body.Feet.X - last.Feet.X, body.Feet.Y - last.Feet.Y);
            last = body;
            bool atRail = held.Upward() != 0 && Math.Abs(body.Feet.X - after.X) > Rounding && IsAtRail(before);
            if (unmodelled || atRail || (contact & Contact.Shoved) != 0)
            {
                model.State.VX = body.VX;
                unmodelled = !body.Grounded || !Rejoin(body);
                return null;
            }
            string sign = Diagnose(before, after, contact, afterBounce, body, step, acting);
            if (sign != null && acting != world.Body) sign += " (a power-up, a zone or fatigue has changed the player, as SurefootLevel.Profile says)";
            suspect = suspect ?? sign;

            long error = Math.Max(Math.Abs(body.Feet.X - after.X), Math.Abs(body.Feet.Y - after.Y));
            if (error > tolerance)
            {
                string cause = suspect ?? "drift: small errors have added up";
                return Invariant($"{cause}. At x {Pixels(body.Feet.X):0}, y {Pixels(body.Feet.Y):0} the body is {Pixels(error):0.##} px from the model");
            }
            if (body.Grounded && after.VY <= 0 && !after.Climbing && (sign == null || !before.Stands)) Rejoin(body);
            else if (after.Stands && !body.Grounded) model.Stage.StepOff(ref model.State, tolerance, model.Clock);
            return null;
        }

        // Whether a standing body is so near the side of a ladder that its floats may be on the other side.
        bool IsAtRail(State s)
        {
            if (!s.Stands) return false;
            foreach (Zone ladder in world.Ladders.Near(s.X - Rounding, s.X + Rounding, near))
            {
                Area grip = world.Body.Gripping(ladder.Bounds, Buttons.Down);
                bool level = grip.Y0 <= s.Y && s.Y <= grip.Y1;
                if (level && Math.Min(Math.Abs(s.X - grip.X0), Math.Abs(s.X - grip.X1)) <= Rounding) return true;
            }
            return false;
        }

        bool Rejoin(Sighting body)
        {
            suspect = null;
            return (model.State.Stands && body.Feet.Is(model.State.Feet)) || model.Stage.TryStand(ref model.State, body.Feet, tolerance, model.Clock);
        }

        // Compares one tick's move with the model's, and names the setting that would explain a difference.
        string Diagnose(State before, State after, Contact contact, bool afterBounce, Sighting body, Vec step, Body acting)
        {
            var expected = new Vec(after.X - before.X, after.Y - before.Y);
            long noise = Math.Max(world.Body.Run / 100, Rounding);
            if (before.Stands && after.Stands && !body.Grounded)
                return "floor snap: the body left the ground where the model stays on it";
            if (Math.Abs(step.X - expected.X) > noise)
                return Compare(AcrossSetting(before, after, contact, body, acting), "across", step.X, expected.X);
            if (Math.Abs(step.Y - expected.Y) <= noise || (after.Stands && body.Grounded)) return null;
            string setting = afterBounce ? BounceSetting() : UpwardSetting(before, after, contact, body, acting, noise);
            return Compare(setting, "up", step.Y, expected.Y);
        }

        string AcrossSetting(State before, State after, Contact contact, Sighting body, Body acting)
        {
            RuleAction action = after.Across;
            if (action?.Verb == Verb.Climb) return action.Amount.Name;
            if (before.Riding != 0 && Math.Abs(body.VX - after.VX) <= acting.Run / 100) return "carry";
            if ((contact & (Contact.HitWall | Contact.Glanced)) != 0 || (body.VX == 0 && before.VX != 0 && after.VX == before.VX)) return "contact";
            if (action == null) return "motion";
            string speed = action.Amount.Name;
            string rate = action.Rate.Name;
            if (Math.Abs(body.VX) > acting.Number(action.Amount)) return speed;
            bool changed = after.VX != before.VX;
            bool slowing = Math.Abs(after.VX) < Math.Abs(before.VX);
            bool gradual = action.Rate.Read(world.File.player) != 0;
            if (slowing || (changed && gradual)) return rate;
            if (after.Grounded && (model.Stage.Terrain.Pieces[after.Piece].Line.Slope != 0 || after.Y != before.Y)) return "slope_speed";
            return changed ? $"{speed} or {rate}" : speed;
        }

        string BounceSetting() => Array.FindLast(world.Body.Stomp, action => action.Amount != null)?.Amount.Name ?? "motion";

        string UpwardSetting(State before, State after, Contact contact, Sighting body, Body acting, long noise)
        {
            RuleAction action = after.Upward;
            if (action?.Verb == Verb.Climb) return action.Amount.Name;
            if (after.JumpHeld && !before.JumpHeld)
            {
                // A weak jump may slow a rise, so any rise that gravity does not explain is a jump.
                bool bodyJumped = body.VY > 0 && Math.Abs(body.VY - acting.Pull(before.VY)) > noise;
                bool onlySpeedDiffers = action != null && (before.Stands || bodyJumped);
                return onlySpeedDiffers ? action.Amount.Name : "coyote_ticks or air_jumps";
            }
            if (contact != Contact.None || body.Grounded) return "contact";
            if (action != null && (action.Verb != Verb.ScaleRise || before.VY > 0)) return action.Amount.Name;
            if (after.VY == -world.Body.MaxFall) return "max_fall_speed";
            return before.VY <= 0 && world.File.player.fall_gravity != 0 ? "fall_gravity" : "gravity";
        }

        string Compare(string setting, string way, long real, long expected) =>
            Invariant($"{setting}: the body moved {way} at {world.Body.PixelsPerSecond(real):0.#} px/s, and the model at {world.Body.PixelsPerSecond(expected):0.#}");
    }
}
