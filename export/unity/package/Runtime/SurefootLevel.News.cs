using System;
using UnityEngine;

namespace Surefoot
{
    // What follows from a tick: the events that the game is told of, and the encounters that hold them up.
    public sealed partial class SurefootLevel
    {
        Rigidbody2D frozen;
        Vector2 pausedAt;

        // Tells the game what a run has taken, and whether it is over. To the run a console is an item like any
        // other, so the news stops at one until its game is won. A listener may restart the level, which ends the news too.
        void Announce(Run run)
        {
            while (Run == run && announced < run.Takings.Count)
            {
                int room;
                if (!World.Consoles.TryGetValue(run.Takings[announced], out room)) AnnounceTaking(run);
                else
                {
                    SetBout(Bout.Begin(World.File.level.encounters[room], Player.tick_rate, body != null ? body.Held : Buttons.None, adversaries, Tactician.Random));
                    EncounterBegan?.Invoke(rooms[room]);
                    return;
                }
            }
            if (Run == run && run.Outcome != Outcome.Playing) End(run);
        }

        void AnnounceTaking(Run run)
        {
            int shape = run.Takings[announced++];
            SetPresent(shape, false);
            Taken?.Invoke(things[shape]);
            foreach (int door in World.DoorsOf[shape])
                if (Run == run) Opened?.Invoke(things[door]);
        }

        void End(Run run)
        {
            ended = true;
            Finished?.Invoke(seen);
            if (Bout != null) SetBout(null);
            Ended?.Invoke(run.Outcome);
            if (Run == run && run.Outcome == Outcome.Died && restartOnDeath) Restart();
        }

        void PlayBout(Buttons keys)
        {
            Run run = Run;
            Bout.Tick(BoutDriver?.Invoke(Bout) ?? keys, adversaries, Tactician.Random);
            if (Bout.Outcome == Outcome.Died)
            {
                run.Outcome = Outcome.Died;
                End(run);
            }
            else if (Bout.Outcome == Outcome.Won)
            {
                SetBout(null);
                // A controller that has not heeded the pause is put back.
                if (!body.Feet.Equals(pausedAt)) body.Place(ToWorld(run.State.Feet), VelocityOf(run.State));
                AnnounceTaking(run);
                Announce(run);
            }
        }

        // Begins an encounter, or ends one with null. Physics leaves the body alone meanwhile.
        void SetBout(Bout bout)
        {
            SurefootEncounter room = rooms[Array.IndexOf(World.File.level.encounters, (bout ?? Bout).Encounter)];
            if (room != null) room.Bout = bout;
            Bout = bout;
            if (frozen != null) frozen.simulated = true;
            frozen = bout != null && body != null ? body.GetComponent<Rigidbody2D>() : null;
            if (frozen != null) frozen.simulated = false;
            if (bout != null && body != null) pausedAt = body.Feet;
        }

        // A key's doors come and go with it.
        void SetPresent(int shape, bool present)
        {
            // The game may have destroyed it.
            if (things[shape] != null) things[shape].gameObject.SetActive(present);
            foreach (int door in World.DoorsOf[shape]) SetPresent(door, present);
        }
    }
}
